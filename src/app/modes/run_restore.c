#include "app/modes/modes.h"

#include <stdlib.h>
#include <unistd.h>

#include "app/session/takeover.h"
#include "base/log.h"
#include "drm/card.h"
#include "drm/vt.h"
#include "fbdev/backup.h"
#include "fbdev/fbdev.h"

/* A unit's runtime folder is still there for its ExecStopPost command. */
static void restore_framebuffers(void)
{
    int backup_fd = backup_open(getenv("RUNTIME_DIRECTORY"));

    if (backup_fd < 0)
        return;
    backup_restore_all(backup_fd);
    close(backup_fd);
}

static bool is_screen_in_use(void)
{
    return card_probe(CARD_NODES) == CARD_BUSY || fbdev_any_is_busy();
}

enum exit_code run_restore(const struct options *options)
{
    int number = options->vt == AUTOMATIC ? vt_active_number() : options->vt;

    restore_framebuffers();
    if (!number) {
        log_error("this machine has no VT to repair");
        return EXIT_FAILED;
    }
    if (options->vt == AUTOMATIC && is_screen_in_use()) {
        log_error("a running program has the screen; stop it first, or name a VT with --vt");
        return EXIT_FAILED;
    }
    return takeover_repair(number) ? EXIT_DONE : EXIT_FAILED;
}
