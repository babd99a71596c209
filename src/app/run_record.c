#include "app/run_record.h"

#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "formats/frame_writer.h"
#include "system/signals.h"

enum { DEFAULT_FRAMES = 300 };

struct progress {
    nanoseconds due;
    bool on_terminal, shown;
};

/* A terminal gets one line that is rewritten; a log gets a line now and then. */
static void report_progress(struct progress *progress, int frame, int frames)
{
    nanoseconds now = clock_now();

    if (now < progress->due)
        return;
    progress->due = now + (progress->on_terminal ? SECOND / 4 : 5 * SECOND);
    progress->shown = true;
    fprintf(stderr, "kmsfire: frame %d of %d%c", frame, frames,
            progress->on_terminal ? '\r' : '\n');
}

static bool record_frames(struct player *player, struct recorder *recorder, int frames)
{
    struct progress progress = {.due = clock_now() + SECOND, .on_terminal = isatty(STDERR_FILENO)};
    bool written = true;

    player_skip(player);
    player_resume(player);
    for (int done = 0; written && done < frames && !signals_quit_pending(); done++) {
        written = recorder_add(recorder, player_advance_unpaced(player), done + 1 == frames);
        player_shown(player, 0);
        report_progress(&progress, done + 1, frames);
    }
    if (progress.shown && progress.on_terminal)
        fputs("\033[K", stderr);
    return written;
}

enum exit_code record_run(struct player *player)
{
    const char *path = player->options->record;
    int frames = player->options->frames == AUTOMATIC ? DEFAULT_FRAMES : player->options->frames;

    if (!recorder_accepts(path))
        return EXIT_BAD_INPUT;

    struct recorder *recorder = recorder_create(path);
    bool done = recorder && record_frames(player, recorder, frames);
    if (done && player->stats.frames < frames && strcmp(path, "-") != 0)
        done = log_error("interrupted; %s was not written", path);
    done = done && recorder_commit(recorder);
    recorder_destroy(recorder);
    return done ? EXIT_DONE : EXIT_FAILED;
}
