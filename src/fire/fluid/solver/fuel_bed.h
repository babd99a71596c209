/*
 * The solid fuel, whether wood, wax or a sign. It gives off vapour through its vents. Where it has
 * caught, it warms that vapour enough to burn. Fire spreads through it as fast as the flames heat
 * it, and leaves embers that outlast them.
 */
#pragma once

#include "fire/fluid/scenery/sprites.h"
#include "fire/fluid/solver/burn.h"

struct bed_recipe {
    float oxygen_displaced;  /* by each unit of vapour */
    float usual_burn_rate;   /* in a tick, summed over the cells, with the default parameters */
    float stencil_burn_rate; /* the same when a word burns */
    float ember_life;        /* in ticks */
    float smouldering;       /* the smoke from embers that have no flame */
    float smoking_opening;   /* how open a vent must be to smoke; near 1 leaves a thread */
    float tongues, jets;     /* the RMS of wide and of narrow variations in the vapour */
    float churn;             /* how fast those change, in new patterns a tick */
};

struct fuel_bed {
    float caught[CELLS]; /* from 0 to 1 */
    float embers[CELLS]; /* how hot they are: 0 when cold, 1 in ordinary air */
    float scratch[CELLS];

    float intensity;                 /* the burn rate, against 1 in the usual fire */
    float radiant_heat[CORNERS_MAX]; /* the same, as each column feels it */
};

struct bed_conditions {
    bool lit;
    float warming, oxygen, smoke; /* the parameters of these names */
    float usual_burn_rate;        /* the recipe's, for this shape of frame */
};

/* One of the things that feed one sheet in a step. */
struct fuel_source {
    const struct vent_map *vents;
    float fuel;           /* the vapour within a tongue of flame */
    float heat;           /* of that vapour, for each unit of warming */
    float min_fuel_share; /* the vapour between two tongues, against 1 in them */
    float tongue_cover;   /* about the share of the vents that tongues cover */
    int swept_rows;       /* of gas, that pass a vent in one step besides the one that ends on it */
    const float *patches; /* slow variations of that share, in each cell */
    struct noise_view tongues, jets;
};

struct bed_kernels {
    /* Lets the source's vapour into one band of a sheet. */
    void (*feed)(const struct grid *grid, const struct fuel_bed *bed,
                 const struct bed_recipe *recipe, const struct bed_conditions *conditions,
                 const struct fuel_source *source, struct gas *gas, int band);

    /* Follows a step of `dt` ticks: the fire spreads, and the embers heat up or die. */
    void (*kindle)(const struct grid *grid, struct fuel_bed *bed, const struct bed_recipe *recipe,
                   const struct bed_conditions *conditions, const float *burn_rate, float dt);
};

SIMD_DECLARE(struct bed_kernels, bed_kernels);
