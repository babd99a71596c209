#include "app/takeover.h"

#include <unistd.h>

#include "app/display_setup.h"
#include "system/signals.h"
#include "system/systemd.h"

static void return_borrowed(void *state)
{
    struct borrowed *borrowed = state;

    terminal_restore(&borrowed->local);
    terminal_restore(&borrowed->remote);
    vt_close(&borrowed->vt);
}

bool takeover_init(struct takeover *screen, const struct options *options)
{
    screen->options = options;
    if (!guardian_init(&screen->guardian, sizeof *screen->borrowed))
        return false;

    struct borrowed *borrowed = screen->borrowed = screen->guardian.state;
    borrowed->remote.fd = -1;
    if (!vt_open(&borrowed->vt, options->vt == AUTOMATIC ? VT_ANY : options->vt))
        return false;
    borrowed->local.fd = borrowed->vt.fd;
    if (!borrowed->vt.is_own && !options->watch)
        borrowed->remote.fd = terminal_find();
    if (!guardian_start(&screen->guardian, return_borrowed))
        return false;
    terminal_make_raw(&borrowed->remote);
    return true;
}

void takeover_finish(struct takeover *screen)
{
    display_close(&screen->display);
    if (screen->borrowed) {
        return_borrowed(screen->borrowed);
        if (screen->borrowed->remote.fd >= 0)
            close(screen->borrowed->remote.fd);
    }
    guardian_finish(&screen->guardian);
}

bool takeover_begin(struct takeover *screen)
{
    struct vt *vt = &screen->borrowed->vt;

    display_unblank(&screen->display);
    if (screen->wanted)
        return true;
    screen->wanted = true;
    if (terminal_make_raw(&screen->borrowed->local))
        tcflush(vt->fd, TCIFLUSH); /* or an old key would wake the screensaver at once */
    if (vt_active_number() != vt->number)
        service_save_origin(vt_active_number());
    /* Muted, even a keyboard that is not yet grabbed cannot switch VTs. */
    if (!vt_take(vt, SIGNAL_VT_RELEASE, screen->options->lock))
        return false;
    takeover_follow_vt(screen);
    return true;
}

static void leave(struct takeover *screen)
{
    display_close(&screen->display);
    screen->arrived = false;
}

void takeover_end(struct takeover *screen)
{
    leave(screen);
    screen->wanted = false;
    terminal_restore(&screen->borrowed->local);
    vt_give_back(&screen->borrowed->vt);
}

void takeover_release_vt(struct takeover *screen)
{
    leave(screen);
    vt_allow_switch(&screen->borrowed->vt);
    takeover_follow_vt(screen);
}

void takeover_follow_vt(struct takeover *screen)
{
    struct display_setup setup = display_setup_from_options(screen->options);

    if (!vt_update(&screen->borrowed->vt) || !screen->wanted) {
        leave(screen);
    } else if (!screen->arrived) {
        screen->arrived = true;
        display_open(&screen->display, &setup);
    }
}

void takeover_update(struct takeover *screen, nanoseconds now)
{
    bool was_ready = screen->display.state == DISPLAY_READY;

    display_update(&screen->display, now);
    /* Not before there is a fire to show: until then a user at this VT can read why not. */
    if (!was_ready && screen->display.state == DISPLAY_READY)
        vt_stop_text(&screen->borrowed->vt);
}
