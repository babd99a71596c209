/*
 * Runs each fluid scene for 100,000 steps. In the first half it is left alone, and must neither
 * fade nor grow. In the second it is meddled with, and must come back each time that it is reset.
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/unit/fire/fluid_rig.h"

enum { STEPS = 100000, SPELL = 1000, LOOK_EVERY = 20 };

static const char *const names[COUNT(fluid_models)] = {"hearth", "bonfire", "candle"};

static struct rig rig;

/* Returns the mean intensity of the spell's second half. `meddler` may be NULL. */
static double run_spell(const char *name, struct random *meddler)
{
    double intensity = 0;

    for (int step = 0; step < SPELL; step += LOOK_EVERY) {
        for (int deed = 0; meddler && deed < 3; deed++)
            rig_meddle(&rig, meddler);
        rig_run(&rig, LOOK_EVERY);
        rig_draw(&rig);
        if (!rig_is_sound(&rig))
            errx(EXIT_FAILURE, "%s: out of range by step %.0f", name, (double)rig.fluid.steps);
        if (step >= SPELL / 2)
            intensity += rig_intensity(&rig);
    }
    return intensity * 2 * LOOK_EVERY / SPELL;
}

static void soak(const char *name, const struct fire_model *model)
{
    struct random meddler = {1};

    rig.quality = QUALITY_HIGH;
    rig_start(&rig, model, true);

    double first = run_spell(name, NULL), lowest = first, highest = first;

    while (rig.fluid.steps < STEPS) {
        if (rig.fluid.steps >= STEPS / 2) {
            run_spell(name, &meddler);
            rig_reset(&rig);
        }

        double intensity = run_spell(name, NULL);

        lowest = fmin(lowest, intensity);
        highest = fmax(highest, intensity);
    }
    printf("%s\t%d\t%.2f\t%.2f\n", name, STEPS, lowest / first, highest / first);
    if (first < 0.5 || lowest < 0.7 * first || highest > 1.4 * first)
        errx(EXIT_FAILURE, "%s: the fire did not stay as it began", name);
}

int main(void)
{
    puts("scene\tsteps\tweakest\tstrongest");
    for (size_t i = 0; i < COUNT(fluid_models); i++)
        soak(names[i], fluid_models[i]);
    return EXIT_SUCCESS;
}
