/* What the air carries, pixel by pixel, and how it burns. */
#pragma once

#include "fire/fluid/solver/air.h"

/* Oxygen is kept as what has been used up, so that undisturbed air is all zeros. */
enum species { HEAT, FUEL, SPENT_OXYGEN, SOOT, SMOKE, SPECIES };

enum {
    GAS_MAX = 3 * Q13_ONE, /* leaves room for cubic interpolation to overshoot */
    GAS_MARGIN = 16,
    GAS_STRIDE = FRAME_WIDTH + 2 * GAS_MARGIN,

    PIXEL_SHIFT = 11, /* distances count in 2048ths of a pixel */
    TRAVEL_MAX = 7,   /* pixels in one step */
    REACH = 3,        /* bands from which a pixel's gas can come */
    FIRST_ADVECTED = -2 * REACH,
    RING_BANDS = 8,
};

#define DIFFUSION_MAX 0.3f

/* Pixel x is at [GAS_MARGIN + x]. The margins stay zero. */
struct gas_row {
    _Alignas(32) int16_t of[SPECIES][GAS_STRIDE];
};

/* The way back, along one axis, to where the gas was a step ago; on the bands' edges. */
struct backtrack {
    _Alignas(32) int16_t pixels[BANDS + 1][FRAME_WIDTH];
};

struct gas {
    struct gas_row rows[FRAME_HEIGHT];
    int spacing;                         /* 1, or 2 when only the odd rows are simulated */
    tile_set tiles[BANDS];               /* all others are zero */
    tile_set sooty[BANDS], smoky[BANDS]; /* those of them with any soot, and any smoke */

    struct backtrack back_x, back_y;

    /* How much of the usual fresh air the eddies bring, as an amount; on the bands' edges. */
    _Alignas(32) int16_t gusts[BANDS + 1][FRAME_WIDTH];

    /* The latest bands, carried sideways but not yet up or down. */
    struct gas_row ring[RING_BANDS * CELL];
    tile_set ring_tiles[RING_BANDS], ring_smoky[RING_BANDS];

    /* Means over each cell, for the air and the bed. */
    float lift[CELLS], burning[CELLS];
};

/* Going back to a spacing of 1 fills in the even rows from their neighbours. */
void gas_set_spacing(struct gas *gas, int spacing);

/* Eddies too small for the air's grid, as a stream function. They move only the gas. */
struct eddies {
    const float *stream;
    const float *strength; /* on each band's upper edge, and the last one's lower */
    float gustiness;
};

struct advect_kernels {
    void (*trace_back)(struct gas *gas, const struct air *air, const struct eddies *eddies,
                       float dt);

    /*
     * To be called for each band in turn, from FIRST_ADVECTED: it works REACH bands ahead.
     * `diffusion` is in square pixels a step, and at most DIFFUSION_MAX.
     */
    void (*advect)(struct gas *gas, int band, float diffusion);
};

/* What a band's vents give off where they are fully open: amounts, for each column of pixels. */
struct vapour {
    _Alignas(32) int16_t fuel[FRAME_WIDTH], heat[FRAME_WIDTH], smoke[FRAME_WIDTH];
    int16_t oxygen_displaced; /* a fraction: the oxygen that each unit of fuel drives out */
    int16_t core;             /* smoke comes only from vents that are more open than this */
};

/*
 * For one step; struct gas_recipe says what each means. Those marked f are fractions, 4f is four
 * times a fraction, and the others are amounts.
 */
struct chemistry {
    int16_t oxygen; /* of undisturbed air */
    int16_t barrier, combustibility, max_rate, exothermicness, expansion;
    int16_t radiation, cooling;             /* f, f */
    int16_t airing, fuel_airing, fuel_loss; /* f, 4f, f */
    int16_t sooting_fuel;
    int16_t sooting, soot_loss, soot_burning;   /* f, f, amount */
    int16_t smoking, smoke_loss, smoke_burning; /* f, f, 4f */
    int16_t trace, smoke_trace;
};

struct burn_kernels {
    void (*feed)(struct gas *gas, int band, const struct layer *vents, const struct vapour *vapour);
    void (*burn)(struct gas *gas, int band, const struct chemistry *chemistry);
};

SIMD_DECLARE(struct advect_kernels, advect_kernels);
SIMD_DECLARE(struct burn_kernels, burn_kernels);
