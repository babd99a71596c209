/* The fluid fire, after Hugo Elias. docs/fires.md tells how it works. */
#pragma once

#include "fire/fluid/colours.h"
#include "fire/fluid/draw.h"
#include "fire/fluid/sparks.h"

struct fluid {
    const struct recipe *recipe;
    enum simd_path simd;
    struct random random;
    uint32_t seed;
    uint64_t steps;
    double time; /* the sum of all dt */

    bool lit;
    bool match_struck; /* and not yet held to the fuel */
    float flare;       /* 1 just after a poke, dying away */

    struct air air;
    struct gas gas;
    struct bed bed;
    struct sparks sparks;
    struct scenery scenery;
    struct lettering lettering;

    struct layer vents;
    float vents_width, vents_height;

    float swelling[CELLS], stream[CELLS], shimmer[CELLS];
};

void fluid_start(void *fire, const struct fire_setup *setup, const struct fire_controls *controls);
void fluid_step(void *fire, const struct fire_controls *controls);
void fluid_draw(void *fire, const struct fire_controls *controls, struct frame *frame);
void fluid_ignite(void *fire);
void fluid_extinguish(void *fire);
void fluid_touch(void *fire, struct fire_touch touch);

/* Lights the fuel that is nearest to the recipe's place for the match. */
void fluid_hold_match(struct fluid *fluid);

#define FLUID_MODEL(its_recipe, its_defaults)                                                      \
    {                                                                                              \
        .params = fluid_params, .defaults = (its_defaults), .param_count = FLUID_PARAMS,           \
        .view_count = VIEW_COUNT, .steps_per_second = 60, .white_at = PALETTE_SIZE - 1,            \
        .size = sizeof(struct fluid), .recipe = (its_recipe), .start = fluid_start,                \
        .step = fluid_step, .draw = fluid_draw, .colour = fluid_colour, .ignite = fluid_ignite,    \
        .extinguish = fluid_extinguish, .touch = fluid_touch,                                      \
    }
