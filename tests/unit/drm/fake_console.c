/* Replaces display/console.c, so that no test depends on the console of the machine. */
#include "display/console.h"

#include "tests/unit/drm/fake_drm.h"

int console_rotation(void)
{
    return fake.console_rotation;
}

bool console_is_on_framebuffer(int framebuffer_fd)
{
    (void)framebuffer_fd;
    return fake.console_is_on_framebuffers;
}

bool console_is_on_card(int card_fd)
{
    return fake_card_of(card_fd)->has_console;
}
