#include "app/modes/modes.h"

#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "formats/frame_writer.h"
#include "formats/wav_writer.h"
#include "system/signals.h"

enum { DEFAULT_FRAMES = 300 };

enum {
    DEFAULT_RECORDING_VOLUME = 80,
    STEP_SAMPLES_MAX = SAMPLE_RATE / 10, /* Every scene takes far more than ten steps a second. */
};

struct progress {
    nanoseconds next_report;
    bool on_terminal;
    bool shown;
};

static struct progress start_progress(void)
{
    return (struct progress){.next_report = clock_now() + SECOND,
                             .on_terminal = isatty(STDERR_FILENO)};
}

static void end_progress(const struct progress *progress)
{
    if (progress->shown && progress->on_terminal)
        fputs("\033[K", stderr);
}

/* A terminal gets one line that is rewritten; a log gets a line now and then. */
static void report_progress(struct progress *progress, int frame, int frames)
{
    nanoseconds now = clock_now();

    if (now < progress->next_report)
        return;
    progress->next_report = now + (progress->on_terminal ? SECOND / 4 : 5 * SECOND);
    progress->shown = true;
    fprintf(stderr, "kmsfire: frame %d of %d%c", frame, frames,
            progress->on_terminal ? '\r' : '\n');
}

static int step_rate(const struct playback *playback)
{
    return show_state(playback->app->show)->steps_per_second;
}

/* Only a GIF plays by itself. Every other format gets one frame for each step. */
static int choose_fps(const struct playback *playback, const struct frame_writer *writer)
{
    int steps_per_second = step_rate(playback);
    int fps_max = frame_writer_fps_max(writer);

    if (!fps_max)
        return steps_per_second;
    if (playback->app->options->fps != AUTOMATIC)
        fps_max = min_int(fps_max, playback->app->options->fps);
    return min_int(fps_max, steps_per_second);
}

/* Returns the steps from the previous frame to frame number `frame`, at the fire's true speed. */
static int steps_before(int64_t frame, int fps, int steps_per_second)
{
    if (frame == 0)
        return 1;
    return (int)(frame * steps_per_second / fps - (frame - 1) * steps_per_second / fps);
}

static bool record_frames(struct playback *playback, struct frame_writer *writer, int frames)
{
    struct progress progress = start_progress();
    int fps = choose_fps(playback, writer);
    bool written = true;

    playback_skip(playback);
    playback_resume(playback, clock_now());
    for (int done = 0; written && done < frames && !signals_quit_pending(); done++) {
        int steps = steps_before(done, fps, step_rate(playback));
        const struct picture *picture = playback_advance_unpaced(playback, steps);

        signals_begin_blocking_write();
        written = frame_writer_add(writer, picture, fps, done + 1 == frames);
        signals_end_blocking_write();
        playback_shown(playback, 0);
        report_progress(&progress, done + 1, frames);
    }
    end_progress(&progress);
    return written;
}

static int64_t samples_in_steps(const struct playback *playback, int64_t steps)
{
    return steps * SAMPLE_RATE / step_rate(playback);
}

/* Takes the same steps as record_frames(), so that the sound belongs to those frames. */
static bool record_samples(struct playback *playback, struct wav_writer *writer, int steps)
{
    struct progress progress = start_progress();
    bool written = true;

    playback_skip(playback);
    playback_resume(playback, clock_now());
    for (int done = 0; written && done < steps && !signals_quit_pending(); done++) {
        struct sample samples[STEP_SAMPLES_MAX];
        int count = (int)(samples_in_steps(playback, done + 1) - samples_in_steps(playback, done));

        playback_advance_unpaced(playback, 1);
        synth_render(&playback->app->soundtrack.synth, samples, count);
        if (done + 1 == steps)
            samples_fade_out(samples, count);
        written = wav_writer_add(writer, samples, count);
        playback_shown(playback, 0);
        report_progress(&progress, done + 1, steps);
    }
    end_progress(&progress);
    return written;
}

static bool check_uninterrupted(const struct playback *playback, const char *path, int frames)
{
    if (playback->stats.frames < frames && strcmp(path, "-") != 0)
        return log_error("interrupted; %s was not written", path);
    return true;
}

static enum exit_code record_sound(struct playback *playback, const char *path, int steps)
{
    struct wav_writer writer;
    int64_t count = samples_in_steps(playback, steps);

    if (count > WAV_SAMPLES_MAX) {
        log_error("--frames: a WAV file holds at most %d steps of this scene, about six hours",
                  (int)(WAV_SAMPLES_MAX * step_rate(playback) / SAMPLE_RATE));
        return EXIT_BAD_INPUT;
    }
    if (!playback->app->soundtrack.volume)
        playback->app->soundtrack.volume = DEFAULT_RECORDING_VOLUME;

    bool done = wav_writer_init(&writer, path, count) && record_samples(playback, &writer, steps) &&
                check_uninterrupted(playback, path, steps) && wav_writer_commit(&writer);
    wav_writer_finish(&writer);
    return done ? EXIT_DONE : EXIT_FAILED;
}

static enum exit_code record_pictures(struct playback *playback, const char *path, int frames)
{
    if (!frame_writer_accepts(path))
        return EXIT_BAD_INPUT;

    struct frame_writer *writer = frame_writer_create(path);
    bool done = writer && record_frames(playback, writer, frames) &&
                check_uninterrupted(playback, path, frames) && frame_writer_commit(writer);
    frame_writer_destroy(writer);
    return done ? EXIT_DONE : EXIT_FAILED;
}

enum exit_code run_record(struct playback *playback)
{
    const char *path = playback->app->options->record;
    int frames = playback->app->options->frames == AUTOMATIC ? DEFAULT_FRAMES
                                                             : playback->app->options->frames;

    if (wav_writer_accepts(path))
        return record_sound(playback, path, frames);
    return record_pictures(playback, path, frames);
}
