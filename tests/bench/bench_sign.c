/* What a clock adds to a frame of the hearth, and what its tick adds to that. */
#include "bench.h"

#include <err.h>
#include <stdlib.h>

#include "show/show.h"
#include "sign/sign.h"

enum { WARM_UP_STEPS = 300 };

struct rig {
    struct show *show;
    struct sign *sign; /* May be NULL. */
    time_t now;
    int seconds_per_frame;
};

static void make_frame(void *state)
{
    struct rig *rig = state;

    rig->now += rig->seconds_per_frame;
    if (rig->sign && sign_update(rig->sign, rig->now, show_frame_size(rig->show), 1)) {
        show_set_stencil(rig->show, sign_stencil(rig->sign));
        show_set_overlay(rig->show, sign_overlay(rig->sign));
    }
    show_step(rig->show);
    show_draw(rig->show);
}

static struct rig start(const struct sign_setup *sign, int seconds_per_frame)
{
    struct show_setup setup = {.seed = 1};

    tuning_reset(&setup.tuning);

    struct rig rig = {.show = show_create(&setup),
                      .sign = sign ? sign_create(sign) : NULL,
                      .seconds_per_frame = seconds_per_frame};
    if (!rig.show || (sign && !rig.sign))
        errx(EXIT_FAILURE, "cannot set the show up");
    for (int step = 0; step < WARM_UP_STEPS; step++)
        make_frame(&rig);
    return rig;
}

static void compare(const char *name, struct rig subject, const char *baseline_name,
                    struct rig baseline)
{
    bench_compare((struct job){name, make_frame, &subject},
                  (struct job){baseline_name, make_frame, &baseline});
    show_destroy(subject.show);
    sign_destroy(subject.sign);
    show_destroy(baseline.show);
    sign_destroy(baseline.sign);
}

void run_cases(void)
{
    const struct sign_setup burning = {.text = "Hotel Alpenrose", .clock_format = "%T"};
    const struct sign_setup above = {
        .text = burning.text, .clock_format = burning.clock_format, .style = SIGN_ABOVE};

    compare("hearth, sign above", start(&above, 0), "no sign", start(NULL, 0));
    compare("tick of a clock above", start(&above, 1), "frame between ticks", start(&above, 0));
    compare("tick of a burning clock", start(&burning, 1), "frame between ticks",
            start(&burning, 0));
}
