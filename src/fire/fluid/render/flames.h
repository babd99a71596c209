/* Draws the gas over the backdrop. */
#pragma once

#include "fire/fluid/render/backdrop.h"
#include "fire/fluid/solver/gas.h"

/* The parts of a flame's opacity; see flames_kernels.c. */
struct optics {
    float edge_fuel; /* the fuel over which a flame's edge sets in; at least 1/16 */
    float body_fuel; /* the fuel at which its body is full; at least 1/4 */
    float edge, rim, fold, body;
    float dark_heat; /* Gas that is cooler than this does not shine. */
    float blue;      /* the level of the reaction's own light, for each unit of it */
    float soot_rise; /* how far a flame rises before it is fully yellow, in pixels; may be 0 */
    float fading;    /* the share of its light that it has lost at its usual height */
};

struct sight {
    const struct gas *sheets;
    const struct backdrop *backdrop;
    const struct light_map *light;
    const struct optics *optics;
    float root;   /* the row at which the flames start; the frame's height if they start anywhere */
    float height; /* to which they usually rise from there, in pixels */
    float light_gain, light_offset, oxygen; /* the parameters of these names */
};

struct flame_kernels {
    /* Writes every pixel of the frame. */
    void (*draw)(const struct grid *grid, const struct sight *sight, struct frame *frame);
};

SIMD_DECLARE(struct flame_kernels, flame_kernels);
