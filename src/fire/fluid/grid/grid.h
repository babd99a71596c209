/*
 * The fluid's two grids and its number formats.
 *
 * The gas has one 16-bit value a pixel. It is worked on in tiles of 16x4 pixels, so that empty
 * ones can be skipped; a row of tiles is a band. The air, and whatever else varies smoothly, has
 * one float for each cell of 4x4 pixels. Lengths are in pixels, times in steps, and y runs down.
 */
#pragma once

#include "base/maths.h"
#include "vga/frame.h"

/* The fluid fires are laid out for the VGA frame alone. */
enum { FRAME_WIDTH = VGA_WIDTH, FRAME_HEIGHT = VGA_HEIGHT };

/* For the stages of a kernel, which are only fast once their constant arguments are known. */
#define INLINE static inline __attribute__((always_inline))

enum {
    CELL = 4,
    TILE_WIDTH = 16,
    TILES = FRAME_WIDTH / TILE_WIDTH,
    BANDS = FRAME_HEIGHT / CELL,

    COLUMNS = FRAME_WIDTH / CELL,
    ROWS = 56,             /* reaches below the frame, so that it can be halved three times */
    CORNERS = COLUMNS + 4, /* one more than the columns, rounded up to whole vectors */
    MARGIN = 4,
    STRIDE = COLUMNS + 2 * MARGIN,
    CELLS = STRIDE * (ROWS + 2 * MARGIN),
};

/* An amount counts in ONEs and stays below 4; a fraction counts in WHOLEs and stays below 1. */
enum { Q13_ONE = 1 << 13, Q15_ONE = 1 << 15 };

/* One bit for each tile of a band. */
typedef uint32_t tile_set;

_Static_assert(TILES < 8 * sizeof(tile_set),
               "a tile_set has a bit for every tile, and a spare one");

#define ALL_TILES (((tile_set)1 << TILES) - 1)

/* One amount for each pixel, and the tiles in which any is above zero. */
struct layer {
    _Alignas(32) int16_t at[FRAME_HEIGHT][FRAME_WIDTH];
    tile_set tiles[BANDS];
};

static inline int cell(int column, int row)
{
    return (row + MARGIN) * STRIDE + column + MARGIN;
}

static inline tile_set tile_bit(int tile)
{
    return (tile_set)1 << tile;
}

static inline int first_tile(tile_set tiles)
{
    return __builtin_ctz(tiles);
}

static inline tile_set other_tiles(tile_set tiles)
{
    return tiles & (tiles - 1);
}

/* The limits come last, since integers are cheaper to compare. */
static inline int16_t truncated(float value, int low, int high)
{
    return (int16_t)clamp_int((int)value, low, high);
}

static inline int16_t to_q13(float value)
{
    return truncated(value * Q13_ONE, -INT16_MAX, INT16_MAX);
}

static inline int16_t to_q15(float value)
{
    return truncated(value * Q15_ONE, 0, INT16_MAX);
}

static inline void layer_set(struct layer *layer, int x, int y, float value)
{
    layer->at[y][x] = to_q13(positive_part(value));
    if (layer->at[y][x] > 0)
        layer->tiles[y / CELL] |= tile_bit(x / TILE_WIDTH);
}

static inline float layer_get(const struct layer *layer, int x, int y)
{
    return (float)layer->at[y][x] / Q13_ONE;
}

/* Interpolates COLUMNS + 1 values, one on each cell edge, to one for each pixel. */
static inline void interpolate_row(const int16_t *restrict edges, int16_t *restrict pixels)
{
    for (int column = 0; column < COLUMNS; column++) {
        int16_t left = edges[column], right = edges[column + 1];
        int16_t eighth = (int16_t)((int16_t)(right - left) / 8);

        pixels[CELL * column] = (int16_t)(left + eighth);
        pixels[CELL * column + 1] = (int16_t)(left + 3 * eighth);
        pixels[CELL * column + 2] = (int16_t)(right - 3 * eighth);
        pixels[CELL * column + 3] = (int16_t)(right - eighth);
    }
}
