#include "app/takeover.h"

#include <stdlib.h>
#include <unistd.h>

#include "app/display_setup.h"
#include "base/clock.h"
#include "fbdev/backup.h"
#include "system/signals.h"
#include "system/systemd.h"

/* Runs at a clean exit, and in the guardian after any other. */
static void return_borrowed(void *state)
{
    struct borrowed *borrowed = state;

    /* This comes first, because a console on the same device then draws over it. */
    backup_restore_all(borrowed->backup_fd);
    terminal_restore(&borrowed->local);
    terminal_restore(&borrowed->remote);
    vt_give_back(&borrowed->vt, borrowed->origin, clock_now());
    vt_close(&borrowed->vt);
}

bool takeover_init(struct takeover *takeover, const struct options *options,
                   struct soundtrack *soundtrack)
{
    takeover->options = options;
    takeover->soundtrack = soundtrack;
    if (!guardian_init(&takeover->guardian, sizeof *takeover->borrowed))
        return false;

    struct borrowed *borrowed = takeover->guardian.state;
    takeover->borrowed = borrowed;
    borrowed->remote.fd = -1;
    borrowed->backup_fd = backup_open(getenv("RUNTIME_DIRECTORY"));
    if (!vt_open(&borrowed->vt, options->vt == AUTOMATIC ? VT_ANY : options->vt))
        return false;
    borrowed->local.fd = borrowed->vt.fd;
    if (!borrowed->vt.is_own && !options->watch)
        borrowed->remote.fd = terminal_find();
    if (!guardian_start(&takeover->guardian, return_borrowed))
        return false;
    terminal_make_raw(&borrowed->remote);
    return true;
}

static void close_display(struct takeover *takeover)
{
    if (takeover->on_screen)
        soundtrack_stop(takeover->soundtrack);
    display_close(&takeover->display);
    takeover->on_screen = false;
}

void takeover_finish(struct takeover *takeover)
{
    close_display(takeover);
    if (takeover->borrowed) {
        return_borrowed(takeover->borrowed);
        if (takeover->borrowed->remote.fd >= 0)
            close(takeover->borrowed->remote.fd);
        if (takeover->borrowed->backup_fd >= 0)
            close(takeover->borrowed->backup_fd);
    }
    guardian_finish(&takeover->guardian);
}

static void note_origin(struct borrowed *borrowed)
{
    int active = vt_active_number();

    if (active != borrowed->vt.number)
        systemd_save_origin(active);
    /* If the last takeover has not switched back yet, its origin still holds. */
    if (active != borrowed->vt.number || borrowed->vt.switching == SWITCH_NONE)
        borrowed->origin = active;
}

bool takeover_begin(struct takeover *takeover, nanoseconds now)
{
    struct borrowed *borrowed = takeover->borrowed;

    display_unblank(&takeover->display);
    if (takeover->wanted)
        return true;
    takeover->wanted = true;
    /* A key that was typed earlier would wake the screensaver at once. */
    if (terminal_make_raw(&borrowed->local))
        tcflush(borrowed->local.fd, TCIFLUSH);
    note_origin(borrowed);
    /* --lock mutes the keyboard, so that even one that is not yet grabbed cannot switch VTs. */
    if (!vt_take(&borrowed->vt, SIGNAL_VT_RELEASE, takeover->options->lock))
        return false;
    takeover_follow_vt(takeover, now);
    return true;
}

void takeover_end(struct takeover *takeover, nanoseconds now)
{
    struct borrowed *borrowed = takeover->borrowed;

    close_display(takeover);
    takeover->wanted = false;
    terminal_restore(&borrowed->local);
    vt_give_back(&borrowed->vt, borrowed->origin, now);
}

void takeover_release_vt(struct takeover *takeover, nanoseconds now)
{
    close_display(takeover);
    vt_allow_switch(&takeover->borrowed->vt);
    takeover_follow_vt(takeover, now);
}

void takeover_follow_vt(struct takeover *takeover, nanoseconds now)
{
    bool is_active = vt_update(&takeover->borrowed->vt, now);

    if (!is_active || !takeover->wanted) {
        close_display(takeover);
    } else if (!takeover->on_screen) {
        struct display_setup setup = display_setup_from_options(takeover->options);

        setup.backup_fd = takeover->borrowed->backup_fd;
        takeover->on_screen = true;
        display_open(&takeover->display, &setup);
    }
}

void takeover_reopen_display(struct takeover *takeover, nanoseconds now)
{
    if (!takeover->on_screen)
        return;
    close_display(takeover);
    takeover_follow_vt(takeover, now);
    takeover_update(takeover, now);
}

void takeover_update(struct takeover *takeover, nanoseconds now)
{
    bool was_ready = takeover->display.state == DISPLAY_READY;

    display_update(&takeover->display, now);
    /* Until there is a fire to show, the console stays, so that a user at it can read why not. */
    if (!was_ready && takeover->display.state == DISPLAY_READY)
        vt_hide_console(&takeover->borrowed->vt);
}
