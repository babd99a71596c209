/* Draws the gas over the backdrop. */
#pragma once

#include "fire/fluid/render/backdrop.h"
#include "fire/fluid/solver/gas.h"

/* The top of flames_kernels.c explains the edge, rim, fold and body of a flame's opacity. */
struct optics {
    float edge_fuel; /* A flame's edge sets in over this much fuel, which is at least 1/16. */
    float body_fuel; /* A flame's body is full at this much fuel, which is at least 1/4. */
    float edge, rim, fold, body;
    float dark_heat; /* Gas that is cooler than this does not shine. */
    float blue;      /* Each unit of the reaction gives this level of blue light. */
    float soot_rise; /* A flame turns yellow over this many pixels of height, which may be 0. */
    float fading;    /* A flame has lost this share of its light at its usual height. */
};

struct sight {
    const struct gas *sheets;
    const struct backdrop *backdrop;
    const struct light_map *light;
    const struct optics *optics;
    float root; /* Flames start at this row, which is the frame's height if they start anywhere. */
    float height; /* Flames usually rise this many pixels from their root. */
    float light_gain, light_offset, oxygen;
};

struct flame_kernels {
    /* Writes every pixel of the frame. */
    void (*draw)(const struct grid *grid, const struct sight *sight, struct frame *frame);
};

SIMD_DECLARE(struct flame_kernels, flame_kernels);
