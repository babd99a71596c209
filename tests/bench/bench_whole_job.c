/*
 * The CPU time for one second of the default fire on a 1080p monitor, beside that for one second of
 * the same fire as a looped H.264 video. bench.mk makes the videos, in the folder $BENCH_VIDEOS.
 *
 * Our side steps, draws and scales into two buffers by turns. ffmpeg only decodes, on one thread:
 * it converts no colours and shows nothing, and the time that it needs to start is taken off.
 */
#include "bench.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "show/show.h"
#include "vga/builtin_palettes.h"
#include "vga/scaler/scaler.h"

enum { TURNS = 5, SECONDS_PER_TURN = 5, WARM_UP_STEPS = 300 };

static const struct whole_job {
    const char *name;
    int fps;
    int width, height; /* Of the buffers. */
} jobs[] = {
    {"hearth at 1080p60", 60, 1920, 1080},
    {"hearth at 1080p30", 30, 1920, 1080},
    {"hearth at 1080p60, --scaler plane", 60, VGA_WIDTH, VGA_HEIGHT},
};

struct player {
    struct show *show;
    struct scaler *scaler;
    struct canvas canvases[2];
};

/* `who` is RUSAGE_SELF, or RUSAGE_CHILDREN for those that have ended. */
static double cpu_milliseconds(int who)
{
    struct rusage usage;

    getrusage(who, &usage);
    return 1e3 * (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-3 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static struct player *create_player(const struct whole_job *job)
{
    struct player *player = bench_allocate(sizeof *player);
    struct show_setup show = {.seed = 1, .palette.builtin = PALETTE_FIRE};
    struct scaler_setup scaling = {
        .width = job->width,
        .height = job->height,
        .pitch = (size_t)job->width * PIXELS_XRGB8888.bytes,
        .format = PIXELS_XRGB8888,
        .simd = simd_best_path(),
    };

    tuning_reset(&show.tuning);
    player->show = show_create(&show);
    player->scaler = scaler_create(&scaling);
    if (!player->show || !player->scaler)
        errx(EXIT_FAILURE, "out of memory");
    for (size_t i = 0; i < COUNT(player->canvases); i++)
        player->canvases[i].pixels = bench_allocate(scaling.pitch * scaling.height);
    for (int step = 0; step < WARM_UP_STEPS; step++)
        show_step(player->show);
    return player;
}

static void destroy_player(struct player *player)
{
    for (size_t i = 0; i < COUNT(player->canvases); i++)
        free(player->canvases[i].pixels);
    scaler_destroy(player->scaler);
    show_destroy(player->show);
    free(player);
}

/* Returns CPU milliseconds for each second shown. */
static double time_fire(struct player *player, int fps)
{
    int steps_per_frame = show_state(player->show)->steps_per_second / fps;
    double start = cpu_milliseconds(RUSAGE_SELF);

    for (int frame = 0; frame < SECONDS_PER_TURN * fps; frame++) {
        for (int step = 0; step < steps_per_frame; step++)
            show_step(player->show);
        scaler_draw(player->scaler, show_draw(player->show, NULL, NULL),
                    &player->canvases[frame % 2]);
    }
    return (cpu_milliseconds(RUSAGE_SELF) - start) / SECONDS_PER_TURN;
}

/* Returns the CPU milliseconds of one ffmpeg that decodes that many frames of the loop. */
static double run_ffmpeg(int fps, int frames)
{
    char command[200];
    double start = cpu_milliseconds(RUSAGE_CHILDREN);

    snprintf(command, sizeof command,
             "ffmpeg -nostdin -v error -threads 1 -stream_loop -1 "
             "-i \"$BENCH_VIDEOS/hearth-%d.mp4\" -frames:v %d -f null -",
             fps, frames);
    if (system(command) != 0)
        errx(EXIT_FAILURE, "failed: %s", command);
    return cpu_milliseconds(RUSAGE_CHILDREN) - start;
}

/* Returns CPU milliseconds for each second decoded. */
static double time_video(int fps)
{
    return (run_ffmpeg(fps, 1 + SECONDS_PER_TURN * fps) - run_ffmpeg(fps, 1)) / SECONDS_PER_TURN;
}

void run_cases(void)
{
    printf("\nwhole job\tCPU ms a second\tbaseline\tbaseline CPU ms a second\tspeed-up\n");
    for (const struct whole_job *job = jobs; job < jobs + COUNT(jobs); job++) {
        struct player *player = create_player(job);
        double fire_times[TURNS], video_times[TURNS];

        for (int turn = 0; turn < TURNS; turn++) {
            fire_times[turn] = time_fire(player, job->fps);
            video_times[turn] = time_video(job->fps);
        }

        double fire = bench_median(fire_times, TURNS), video = bench_median(video_times, TURNS);
        printf("%s\t%.1f\tffmpeg decoding H.264 at 1080p%d\t%.1f\t%.2f\n", job->name, fire,
               job->fps, video, video / fire);
        destroy_player(player);
    }
}
