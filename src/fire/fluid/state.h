/* All that a fluid fire remembers from one step to the next. Every stage of a step works on it. */
#pragma once

#include "fire/fluid/params.h"
#include "fire/fluid/recipe.h"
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
