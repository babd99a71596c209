/*
 * The light that the fire casts. It varies smoothly, so it is worked out on the corners of the
 * cells, and interpolated between them.
 */
#pragma once

#include "base/simd.h"
#include "fire/fluid/grid/fixed_point.h"
#include "fire/fluid/grid/grid.h"
#include "fire/fluid/scenery/stage.h"

enum light_plane {
    LIGHT_ON_SURROUND, /* the level of a part of the surround whose reflectance is 1 */
    LIGHT_ON_FUEL,     /* the same for the solid fuel, which lies among the flames */
    LIGHT_GLOW,        /* the level that glare adds to everything */
    LIGHT_EMBERS,      /* scales the emission of the solid fuel */
    LIGHT_PLANES,
};

struct light_map {
    float flames[CELLS]; /* their brightness, following the burn rate with a short lag */
    float nearby[CELLS]; /* the same, blurred, and with a longer lag */
    float scratch[CELLS];
    _Alignas(
        32) q13 edges[BANDS_MAX + 1][LIGHT_PLANES][GRID_WIDTH_MAX]; /* along the bands' edges */
};

struct light_recipe {
    float reach;       /* the distance at which the light on the surround has halved, in pixels */
    float on_surround; /* the level right behind a usual fire */
    float on_fuel;     /* the same for the fuel */
    float room;        /* the level on the fuel without any fire */
    float glow;
    float breathing; /* by how much all the light swells and fades, even if the flames are steady */
    float from_embers; /* the light of the embers, against 1 from a usual fire */
};

struct light_sources {
    const struct light_recipe *recipe;
    const float *burn_rate; /* of each cell */
    float brightness;       /* for each unit of that, so that a usual fire adds up to 1 */
    float lag;              /* how far the light follows the flames in this step, from 0 to 1 */
    const float *embers;    /* their heat in each cell */
    int first_edge, edge_stride; /* the edges that are worked out in this step */
    struct point coals;          /* their middle, in the frame */
    float surround, glow;        /* the parameters of these names */

    /* For each pixel, how much of the light the solid fuel stops, out of 255. */
    const uint8_t (*cover)[GRID_WIDTH_MAX];
};

struct light_kernels {
    void (*cast)(const struct grid *grid, struct light_map *map,
                 const struct light_sources *sources);
};

SIMD_DECLARE(struct light_kernels, light_kernels);
