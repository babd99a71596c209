#include "app/modes/run_fire.h"

#include <stdlib.h>
#include <unistd.h>

#include "app/display_setup.h"
#include "app/modes/run_display.h"
#include "app/modes/run_preview.h"
#include "app/modes/run_record.h"
#include "base/log.h"
#include "drm/card.h"
#include "system/signals.h"

/* A DISPLAY with a host name is SSH's forwarding, and says nothing about this machine's screen. */
static bool is_in_desktop(void)
{
    const char *x11 = getenv("DISPLAY"), *wayland = getenv("WAYLAND_DISPLAY");

    return (x11 && *x11 == ':') || (wayland && *wayland);
}

/* Returns why --output auto should leave the display alone, or NULL if it may take it. */
static const char *why_not_the_display(const struct options *options)
{
    if (is_in_desktop() && !options->saver)
        return "this is a desktop session: log in on a VT (Ctrl+Alt+F3) for the full screen";

    enum card_status status = card_probe(display_setup_from_options(options).source.nodes);
    if (status == CARD_ABSENT && options->device[0])
        return "there is no such --device (see --list displays)";
    /* Taking the screen from its owner is what a screensaver is for. */
    bool is_available = status == CARD_MASTER || (status == CARD_BUSY && options->saver);
    return is_available ? NULL : card_status_message(status);
}

static enum exit_code run_on_best_output(struct playback *playback)
{
    const struct options *options = playback->options;

    if (options->record[0])
        return run_record(playback);
    if (options->output == OUTPUT_TERMINAL)
        return run_preview(playback);

    const char *reason =
        options->output == OUTPUT_KMS || options->watch ? NULL : why_not_the_display(options);
    if (!reason)
        return run_display(playback);
    if (!isatty(STDOUT_FILENO)) {
        log_error("%s; with no terminal either, try --record fire.gif", reason);
        return EXIT_FAILED;
    }
    log_notice("previewing in the terminal, since %s", reason);
    return run_preview(playback);
}

enum exit_code run_fire(const struct options *options)
{
    struct playback playback;
    enum exit_code code = playback_init(&playback, options);

    if (code == EXIT_DONE) {
        signals_block();
        code = run_on_best_output(&playback);
        playback_report(&playback);
    }
    playback_finish(&playback);
    return code;
}
