/* The moving air: Jos Stam's stable fluid on a staggered grid. All four edges are open. */
#pragma once

#include "base/simd.h"
#include "fire/fluid/grid/grid.h"

enum { AIR_SPEED_MAX = 2 * CELL, PRESSURE_LEVELS = 4 };

/* Each level has half the columns and rows of the one before. */
struct pressure_level {
    float pressure[CELLS], divergence[CELLS];
};

struct air {
    float u[CELLS]; /* rightwards, through each cell's left side */
    float v[CELLS]; /* downwards, through its top */
    struct pressure_level levels[PRESSURE_LEVELS];
    float scratch[3][CELLS];
};

static inline float air_limited(float speed)
{
    return flush_denormal(clamp_float(speed, -AIR_SPEED_MAX, AIR_SPEED_MAX));
}

/* All rates are for one step. */
struct air_forces {
    const float *lift; /* of each cell */
    const float *drag; /* of what stands in each cell */
    float convection;  /* speed gained for each unit of lift */
    float damping;     /* how far the air falls back to the breeze */
    float breeze_u, breeze_v;
    float dt;
};

struct air_kernels {
    void (*apply_forces)(struct air *air, const struct air_forces *forces);

    /* The air carries its own velocity along. */
    void (*advect)(struct air *air, float dt);
};

struct pressure_kernels {
    /* Makes `expansion` * swelling flow out of each cell, and no more. Each cycle gets closer. */
    void (*project)(struct air *air, const float *swelling, float expansion, int cycles);
};

SIMD_DECLARE(struct air_kernels, air_kernels);
SIMD_DECLARE(struct pressure_kernels, pressure_kernels);
