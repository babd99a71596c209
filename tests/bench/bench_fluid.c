/* A step and a drawing of the fluid fire, once it has grown, against Stam's two solvers. */
#include "bench.h"

#include <stdlib.h>

#include "fire/fire.h"
#include "stam.h"

enum { GROWING_STEPS = 200 };

static const struct fluid_case {
    const char *name;
    const struct fire_model *model;
    enum fire_quality quality;
} cases[] = {
    {"hearth, high", &hearth_model, QUALITY_HIGH},   {"hearth, low", &hearth_model, QUALITY_LOW},
    {"bonfire, high", &bonfire_model, QUALITY_HIGH}, {"bonfire, low", &bonfire_model, QUALITY_LOW},
    {"candle, high", &candle_model, QUALITY_HIGH},
};

struct ours {
    const struct fire_model *model;
    void *fire;
    struct fire_controls controls;
    struct frame frame;
};

static void run_ours(void *state)
{
    struct ours *ours = state;

    ours->model->step(ours->fire, &ours->controls);
    ours->model->draw(ours->fire, &ours->controls, &ours->frame);
}

static struct job grown(struct job job)
{
    for (int step = 0; step < GROWING_STEPS; step++)
        job.run(job.state);
    return job;
}

static void run_case(const struct fluid_case *tried, struct job textbook, struct job fft)
{
    static struct ours ours;
    struct fire_setup setup = {tried->model, 1, true, simd_best_path(), VGA_WIDTH, VGA_HEIGHT};

    ours.model = tried->model;
    ours.frame.width = setup.width;
    ours.frame.height = setup.height;
    ours.fire = bench_allocate(tried->model->state_size);
    ours.controls =
        (struct fire_controls){.values = tried->model->defaults, .quality = tried->quality};
    ours.model->start(ours.fire, &setup, &ours.controls);

    struct job job = grown((struct job){tried->name, run_ours, &ours});

    bench_compare(job, textbook);
    bench_compare(job, fft);
    free(ours.fire);
}

void run_cases(void)
{
    struct stam *stam = bench_allocate(sizeof *stam);
    struct stam_fft *stam_fft = stam_fft_create();
    struct job textbook = grown((struct job){"textbook Stam", stam_textbook_step, stam});
    struct job fft = grown((struct job){"Stam on FFTW", stam_fft_step, stam_fft});

    for (size_t i = 0; i < COUNT(cases); i++)
        run_case(&cases[i], textbook, fft);
    stam_fft_destroy(stam_fft);
    free(stam);
}
