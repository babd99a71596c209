/*
 * The median and the slowest frame of the show: a step and a drawing, in each shape and with each
 * kind of clock. A run is long enough for a log to burn away and be replaced.
 *
 * A seed repeats a run, so each frame is timed in several runs and its shortest time counts. That
 * leaves out the machine's interruptions, and keeps whatever the frame itself must do.
 */
#include "bench.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "show/show.h"
#include "sign/sign.h"

enum { RUNS = 5, WARM_UP_FRAMES = 300, FRAMES_PER_SECOND = 60, FRAMES = 240 * FRAMES_PER_SECOND };

static const struct sign_setup burning = {.clock_format = "%T"};
static const struct sign_setup above = {.clock_format = "%T", .style = SIGN_ABOVE};

static const struct frames_case {
    const char *name, *scene;
    enum frame_shape shape;
    const struct sign_setup *sign; /* May be NULL. */
} cases[] = {
    {"hearth", "hearth", SHAPE_VGA, NULL},
    {"hearth, portrait", "hearth", SHAPE_PORTRAIT, NULL},
    {"hearth, wide", "hearth", SHAPE_WIDE, NULL},
    {"hearth, clock above", "hearth", SHAPE_VGA, &above},
    {"hearth, burning clock", "hearth", SHAPE_VGA, &burning},
    {"bonfire", "bonfire", SHAPE_VGA, NULL},
};

static void make_frame(struct show *show, struct sign *sign, time_t now)
{
    if (sign && sign_update(sign, now, show_state(show)->frame_size, 1))
        show_set_sign(show, sign_stencil(sign), sign_overlay(sign));
    show_step(show);
    show_draw(show, NULL, NULL);
}

/* Lowers each of `shortest`, in milliseconds, to the time that its frame takes in this run. */
static void time_run(const struct frames_case *tried, double shortest[FRAMES])
{
    struct show_setup setup = {
        .scene = name_find(scene_names(), tried->scene), .shape = tried->shape, .seed = 1};

    tuning_reset(&setup.tuning);

    struct show *show = show_create(&setup);
    struct sign *sign = tried->sign ? sign_create(tried->sign) : NULL;

    if (!show || (tried->sign && !sign))
        errx(EXIT_FAILURE, "cannot set the show up");
    for (int frame = -WARM_UP_FRAMES; frame < FRAMES; frame++) {
        double start = bench_thread_milliseconds();

        make_frame(show, sign, (WARM_UP_FRAMES + frame) / FRAMES_PER_SECOND);

        double time = bench_thread_milliseconds() - start;

        if (frame >= 0 && (shortest[frame] == 0 || time < shortest[frame]))
            shortest[frame] = time;
    }
    show_destroy(show);
    sign_destroy(sign);
}

void run_cases(void)
{
    static double times[COUNT(cases)][FRAMES];

    for (int run = 0; run < RUNS; run++)
        for (size_t i = 0; i < COUNT(cases); i++)
            time_run(&cases[i], times[i]);

    printf("\nframes\tmedian ms\tmedian ns a pixel\tslowest ms\tslowest over median\n");
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct frame_size size = frame_shape_size(cases[i].shape);
        double median = bench_median(times[i], FRAMES), slowest = times[i][FRAMES - 1];

        printf("%s\t%.3f\t%.2f\t%.3f\t%.2f\n", cases[i].name, median,
               1e6 * median / (size.width * size.height), slowest, slowest / median);
    }
}
