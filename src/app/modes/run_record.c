#include "app/modes/run_record.h"

#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "formats/frame_writer.h"
#include "system/signals.h"

enum { DEFAULT_FRAMES = 300 };

struct progress {
    nanoseconds due; /* When to print the next report. */
    bool on_terminal;
    bool shown;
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

/* Only a GIF plays by itself. Every other format gets one frame for each step. */
static int choose_fps(const struct playback *playback, const struct frame_writer *writer)
{
    int steps_per_second = show_steps_per_second(playback->show);
    int fps_max = frame_writer_fps_max(writer);

    if (!fps_max)
        return steps_per_second;
    if (playback->options->fps != AUTOMATIC)
        fps_max = min_int(fps_max, playback->options->fps);
    return min_int(fps_max, steps_per_second);
}

/* The steps that lead from the previous frame to frame number `frame`, at the fire's true speed. */
static int steps_before(int64_t frame, int fps, int steps_per_second)
{
    if (frame == 0)
        return 1;
    return (int)(frame * steps_per_second / fps - (frame - 1) * steps_per_second / fps);
}

static bool record_frames(struct playback *playback, struct frame_writer *writer, int frames)
{
    struct progress progress = {.due = clock_now() + SECOND, .on_terminal = isatty(STDERR_FILENO)};
    int fps = choose_fps(playback, writer);
    bool written = true;

    playback_skip(playback);
    playback_resume(playback, clock_now());
    for (int done = 0; written && done < frames && !signals_quit_pending(); done++) {
        int steps = steps_before(done, fps, show_steps_per_second(playback->show));
        const struct picture *picture = playback_advance_unpaced(playback, steps);

        written = frame_writer_add(writer, picture, fps, done + 1 == frames);
        playback_shown(playback, 0);
        report_progress(&progress, done + 1, frames);
    }
    if (progress.shown && progress.on_terminal)
        fputs("\033[K", stderr);
    return written;
}

enum exit_code run_record(struct playback *playback)
{
    const char *path = playback->options->record;
    int frames =
        playback->options->frames == AUTOMATIC ? DEFAULT_FRAMES : playback->options->frames;

    if (!frame_writer_accepts(path))
        return EXIT_BAD_INPUT;

    struct frame_writer *writer = frame_writer_create(path);
    bool done = writer && record_frames(playback, writer, frames);
    if (done && playback->stats.frames < frames && strcmp(path, "-") != 0)
        done = log_error("interrupted; %s was not written", path);
    done = done && frame_writer_commit(writer);
    frame_writer_destroy(writer);
    return done ? EXIT_DONE : EXIT_FAILED;
}
