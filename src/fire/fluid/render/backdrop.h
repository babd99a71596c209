/*
 * The scenery as the fire lights it: the whole picture but for the flames, smoke and sparks.
 *
 * It is kept from frame to frame, and only some of its rows are lit anew in each step. That saves
 * the work, and also the display's, which writes only what has changed.
 */
#pragma once

#include "fire/fluid/grid/noise_texture.h"
#include "fire/fluid/render/light_map.h"
#include "fire/fluid/scenery/scenery.h"

/* Bytes other than entries and materials stand for 0 to 1. */
struct backdrop {
    uint8_t entry[GRID_HEIGHT_MAX][GRID_WIDTH_MAX];
    uint8_t material[GRID_HEIGHT_MAX][GRID_WIDTH_MAX];
    uint8_t level[GRID_HEIGHT_MAX][GRID_WIDTH_MAX];
    uint8_t cover[GRID_HEIGHT_MAX][GRID_WIDTH_MAX];      /* by the solid fuel, of the back sheet */
    uint8_t foreground[GRID_HEIGHT_MAX][GRID_WIDTH_MAX]; /* the same by the surround, of both */
};

struct backdrop_light {
    const struct light_map *map;
    struct noise_view shimmer; /* of the embers */
    float shimmer_strength;    /* its RMS */
    float surround;            /* the parameter of that name */
};

struct backdrop_kernels {
    /* `fuel` is NULL if the row has none. */
    void (*light_row)(const struct grid *grid, struct backdrop *backdrop, int y,
                      const struct surround_row *surround, const struct sprite_row *fuel,
                      const struct backdrop_light *light);
};

SIMD_DECLARE(struct backdrop_kernels, backdrop_kernels);
