/* Adam Parusel's fire: the parameters, and the one loop that costs time. */
#pragma once

#include "fire/fire.h"

enum classic_param {
    CLASSIC_COAL_MIN,
    CLASSIC_COAL_MAX,
    CLASSIC_COAL_ROWS,
    CLASSIC_HOTSPOTS_MIN,
    CLASSIC_HOTSPOTS_MAX,
    CLASSIC_NEIGHBOURS,
    CLASSIC_COOLING,
    CLASSIC_WIND,
    CLASSIC_PARAM_COUNT,
};

enum { CLASSIC_MAX_SHIFT = 2, CLASSIC_MARGIN = 16 };

/*
 * The article reads past its buffer. Here the left and right edges wrap round, and the bottom row
 * repeats below itself: the margins and the last row hold those copies.
 */
struct classic_heat {
    uint8_t rows[FRAME_HEIGHT_MAX + 1][CLASSIC_MARGIN + FRAME_WIDTH_MAX + CLASSIC_MARGIN];
};

static inline uint8_t *classic_row(struct classic_heat *heat, int y)
{
    return heat->rows[y] + CLASSIC_MARGIN;
}

struct classic_rise {
    int width, height;
    int neighbours; /* 4 or 8 */
    int cooling;
    int8_t shift[FRAME_HEIGHT_MAX]; /* how far the wind carries row y to the right */
};

struct classic_kernels {
    /* next[x, y - 1] = max(0, mean of the neighbours of now[x - shift, y] - cooling) */
    void (*rise)(struct classic_heat *now, struct classic_heat *next,
                 const struct classic_rise *rise);
};

SIMD_DECLARE(struct classic_kernels, classic_kernels);
