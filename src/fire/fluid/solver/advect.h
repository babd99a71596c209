/* Moves a sheet of gas with the air, and with eddies that are too small for the air's grid. */
#pragma once

#include "fire/fluid/grid/noise_texture.h"
#include "fire/fluid/solver/air.h"
#include "fire/fluid/solver/gas.h"

/* The furthest that gas travels in one step, in pixels. */
enum { TRAVEL_SIDEWAYS_MAX = 13, TRAVEL_UP_MAX = 22, TRAVEL_DOWN_MAX = 8 };

/* The most diffusion that the interpolation can add, in square pixels a step. */
#define DIFFUSION_MAX 0.3f

enum axis { SIDEWAYS, VERTICAL, AXES };

/* Curl noise in two sizes. It moves only the gas, so it costs the air's solver nothing. */
struct eddies {
    const float *stream;    /* the stream function of the large ones, in each cell */
    struct noise_view fine; /* the small ones */
    float fine_speed;       /* their RMS, in pixels a tick */
    const float *strength;  /* scales both, on each band's upper edge and the last one's lower */
};

enum { RING_ROWS = 32 };

/* The working memory of advection. One serves every sheet in turn. It must start as zeros. */
struct advection {
    /* The way back to where the gas was a step ago, on the bands' edges, without fine eddies. */
    _Alignas(32) q10 back[AXES][BANDS_MAX + 1][GRID_WIDTH_MAX];

    /* For each edge: the range of the vertical way back, and the RMS of the fine eddies. */
    struct edge_travel {
        int lowest, highest; /* in Q10 */
        float fine;          /* in pixels a step */
    } edges[BANDS_MAX + 1];

    /* The latest rows, moved sideways but not yet up or down. */
    struct gas_row ring[RING_ROWS];
};

struct advect_kernels {
    /* The first half of a step: finds where gas comes from, around the `tiles` that hold any. */
    void (*trace_back)(const struct grid *grid, struct advection *advection, const struct air *air,
                       const struct eddies *eddies, tile_set tiles, float dt);

    /* The second half. `diffusion` is in square pixels a step, and at most DIFFUSION_MAX. */
    void (*advect)(const struct grid *grid, struct advection *advection,
                   const struct eddies *eddies, struct gas *gas, float diffusion);
};

SIMD_DECLARE(struct advect_kernels, advect_kernels);
