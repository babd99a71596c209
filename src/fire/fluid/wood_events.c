/* Wood cracks and settles, and sparks fly. */
#include "fire/fluid/step.h"

/* The strongest crack and the hardest landing throw this many sparks. */
static const float CRACK_SPARKS = 16, LANDING_SPARKS = 56;

static void burst(struct fluid *fluid, const struct step *step, enum fire_event_kind kind,
                  struct point place, float strength)
{
    const struct stage *stage = &fluid->scenery.stage;
    struct fire_activity *activity = &fluid->activity;
    struct point at = frame_point(stage, place);
    bool is_crack = kind == FIRE_EVENT_CRACK;
    float sparks = strength * (is_crack ? CRACK_SPARKS : LANDING_SPARKS) *
                   min_float(fluid_ember_heat(fluid), 1);

    /* A low `embers` thins the bursts too. */
    sparks = min_float(sparks + 1, 4 * step->values.of[PARAM_EMBERS]);
    sparks_burst(&fluid->sparks, at.x, at.y, is_crack ? 3 : 45, (int)sparks, &fluid->random);
    activity->events[activity->event_count++] = (struct fire_event){
        .kind = kind,
        .position = clamp_float(2 * place.x / (float)stage->width, -1, 1),
        .strength = strength,
    };
}

static struct point place_of_crack(struct fluid *fluid)
{
    const struct ellipse *coals = &fluid->scenery.stage.layout->base;

    if (!fluid->scenery.stage.has_stencil)
        return log_pile_pick(&fluid->scenery.pile, &fluid->random);
    return (struct point){coals->half_width * (random_unit(&fluid->random) - 0.5f), coals->y};
}

void fluid_throw_sparks(struct fluid *fluid, const struct step *step, const struct pile_news *news)
{
    const float *values = step->values.of;
    float liveliness = min_float(fluid->bed.intensity, 2) + 0.12f * fluid_ember_heat(fluid) +
                       6 * fluid->activity.flare;
    float chance = fluid->recipe->cracks_per_second * liveliness * values[PARAM_SPEED] /
                   FLUID_STEPS_PER_SECOND;

    fluid->activity.event_count = 0;
    if (news->strength > 0)
        burst(fluid, step, FIRE_EVENT_SETTLE, news->place, news->strength);
    if (fluid_ember_heat(fluid) > 0 && random_unit(&fluid->random) < chance) {
        /* Most cracks are small, and embers give only small ones. */
        float luck = random_unit(&fluid->random);
        float strength =
            lerp(0.08f, lerp(0.25f, 1, min_float(fluid->bed.intensity, 1)), luck * luck * luck);

        burst(fluid, step, FIRE_EVENT_CRACK, place_of_crack(fluid), strength);
    }
    sparks_throw(&fluid->grid, &fluid->sparks, fluid->means.burn_rate,
                 (int)(values[PARAM_EMBERS] * (1 + 3 * fluid->activity.flare)), step->dt,
                 &fluid->random);
    sparks_fly(&fluid->grid, &fluid->sparks, &fluid->air, step->dt);
}
