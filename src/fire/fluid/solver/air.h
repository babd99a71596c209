/*
 * The moving air: Jos Stam's stable fluid, on a staggered (MAC) grid whose four edges are open.
 * Velocities are in pixels a tick, and `dt` is the length of a step in ticks.
 */
#pragma once

#include "base/simd.h"
#include "fire/fluid/grid/grid.h"

enum { AIR_SPEED_MAX = CELL, PRESSURE_LEVELS = 3 };

/* Each level of the multigrid has half the columns and rows of the one before. */
struct pressure_level {
    float pressure[CELLS];
    float divergence[CELLS];
};

struct air {
    float u[CELLS]; /* Air moves right at this speed through each cell's left side. */
    float v[CELLS]; /* Air moves down at this speed through each cell's top. */
    struct pressure_level levels[PRESSURE_LEVELS];
    float scratch[3][CELLS];
};

static inline float limit_air_speed(float speed)
{
    return flush_denormal(clamp_float(speed, -AIR_SPEED_MAX, AIR_SPEED_MAX));
}

struct air_forces {
    const float *heat;
    const float *drag; /* Each cell loses this share of its speed in a tick. */
    float buoyancy;    /* Each unit of heat adds this much upward speed in a step. */
    float damping;     /* In a step, the air closes this share of its gap to the breeze. */
    float breeze_u, breeze_v;
    float dt;
};

struct air_kernels {
    void (*apply_forces)(const struct grid *grid, struct air *air, const struct air_forces *forces);

    /* Advects the velocity by itself. */
    void (*advect)(const struct grid *grid, struct air *air, float dt);
};

struct pressure_kernels {
    /*
     * Projects the velocity, so that each cell gives off its `expansion` (a share of its area in
     * each tick) and no more. Each multigrid cycle gets closer to that.
     */
    void (*project)(const struct grid *grid, struct air *air, const float *expansion, int cycles);
};

SIMD_DECLARE(struct air_kernels, air_kernels);
SIMD_DECLARE(struct pressure_kernels, pressure_kernels);
