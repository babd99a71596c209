/*
 * The solid fuel. Where it has caught, it warms its own vapour enough to burn; fire spreads
 * through it as fast as the flames shine on it, and leaves embers that outlast them.
 */
#pragma once

#include "fire/fluid/solver/gas.h"

struct bed_recipe {
    float match_x, match_y; /* where it is lit */
    float min_fuel_share;   /* the fuel between two tongues of flame, against 1 in them */
    float flicker;          /* the strength of narrow jets within a tongue; below 1 */
    float pace;             /* at which both change */
    float oxygen_displaced; /* the oxygen driven out by each unit of fuel */
    float blaze;            /* the burn rate, summed over the cells, that counts as a full fire */
    float ember_life;       /* in steps */
    float smouldering;      /* the smoke from embers without a flame */
    float smoking_core;     /* how open a vent must be to smoke: near 1 leaves a thread */
};

struct bed {
    float caught[CELLS], embers[CELLS]; /* from 0 to 1 */
    float scratch[CELLS];

    float blaze;              /* how much burns: 1 in a full fire */
    float firelight[CORNERS]; /* the same, as seen from each column */

    /* Where the fuel comes out just now: all about 0. */
    float patches[CELLS];
    int16_t tongues[FRAME_WIDTH], jets[FRAME_WIDTH]; /* amounts */
};

struct bed_conditions {
    bool lit;
    float fuel, warming, oxygen, smoke;
    float min_fuel_share; /* the fuel between two patches, against 1 in them */
};

struct bed_kernels {
    /* Updates the blaze and the firelight from the burn rate of each cell. */
    void (*shine)(struct bed *bed, const float *burning, float full);

    /* Lets the fire spread, and the embers heat up or die. */
    void (*kindle)(struct bed *bed, const float *burning, const struct bed_recipe *recipe,
                   const struct bed_conditions *conditions, float dt);

    void (*give_off)(const struct bed *bed, int band, const struct bed_recipe *recipe,
                     const struct bed_conditions *conditions, struct vapour *vapour);
};

SIMD_DECLARE(struct bed_kernels, bed_kernels);
