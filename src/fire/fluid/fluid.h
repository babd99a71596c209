/* The fluid fire, after Hugo Elias. docs/fires.md tells how it works. */
#pragma once

#include "fire/fluid/render/palette_layout.h"
#include "fire/fluid/render/render.h"
#include "fire/fluid/solver/sparks.h"

struct fluid {
    struct gas gas;
    struct scenery scenery;
    struct lettering lettering;
    struct layer vents;
    struct air air;
    struct bed bed;
    struct sparks sparks;
    float shimmer[CELLS]; /* of the embers */
    float scratch[CELLS];

    const struct recipe *recipe;
    struct random random;
    uint64_t steps;
    double time; /* the sum of all dt */
    uint32_t seed;
    enum simd_path simd;
    float vents_width, vents_height;

    float flare; /* 1 just after a poke, dying away */
    bool lit;
    bool match_struck; /* and not yet held to the fuel */
};

void fluid_start(void *fire, const struct fire_setup *setup, const struct fire_controls *controls);
void fluid_step(void *fire, const struct fire_controls *controls);
void fluid_draw(void *fire, const struct fire_controls *controls, struct frame *frame);
void fluid_ignite(void *fire);
void fluid_extinguish(void *fire);
void fluid_touch(void *fire, struct fire_touch touch);

/* The stages of a step. `dt` is the time since the air was last moved. */
void fluid_hold_match(struct fluid *fluid);
void fluid_move_air(struct fluid *fluid, const struct fire_controls *controls, float dt);
void fluid_trace_back(struct fluid *fluid, const float *values);
void fluid_burn(struct fluid *fluid, const float *values);

/* Added to the seed, so that no two patterns of noise are alike. */
enum pattern {
    PATTERN_EDDIES = 1 << 16,
    PATTERN_BREEZE = 2 << 16,
    PATTERN_PATCHES = 3 << 16,
    PATTERN_TONGUES = 4 << 16,
    PATTERN_JETS = 5 << 16,
    PATTERN_SHIMMER = 6 << 16,
    PATTERN_BREATH = 7 << 16,
    PATTERN_LICKS = 8 << 16,
};

#define KERNELS(fluid, name) SIMD_SELECT(name##_kernels, (fluid)->simd)

#define FLUID_MODEL(its_recipe, its_defaults)                                                      \
    {                                                                                              \
        .params = fluid_params, .defaults = (its_defaults), .param_count = FLUID_PARAMS,           \
        .view_count = VIEW_COUNT, .steps_per_second = 60, .white_index = PALETTE_SIZE - 1,         \
        .state_size = sizeof(struct fluid), .recipe = (its_recipe), .start = fluid_start,          \
        .step = fluid_step, .draw = fluid_draw, .build_palette = fluid_colour,                     \
        .ignite = fluid_ignite, .extinguish = fluid_extinguish, .touch = fluid_touch,              \
    }
