/* From gas, scenery and lettering to palette indices. */
#pragma once

#include "fire/fluid/scenery/scenery.h"
#include "fire/fluid/scenery/stencil_fuel.h"
#include "fire/fluid/solver/fuel_bed.h"

struct look_recipe {
    float edge_soot, body_soot;  /* the soot at which a flame's edge and its body are complete */
    float edge, rim, body, fold; /* what each adds to the opacity; see shine() */
    float blue;                  /* the light of the reaction itself */
    float occlusion_variation;   /* 0 to 1: how much it varies where flames pass in front of the
                                    scenery */
    float breathing; /* a slow change in all light, so that no pixel burns into a screen */
};

struct sight {
    const struct gas *gas;
    const struct bed *bed;
    const struct scenery *scenery;
    const struct lettering *lettering;
    const float *shimmer; /* of the embers in each cell, about 0 */
    const int16_t
        *occlusion_noise; /* of the flames in each column of pixels to pass in front, about 0 */
    const struct look_recipe *look;
    float breath; /* about 1: the slow change in all light */
    float light_gain, light_offset, oxygen;
};

struct draw_kernels {
    void (*picture)(const struct sight *sight, struct frame *frame);

    /* Shows base + scale * amount, where 0 is the first entry and 1 the last before WHITE. */
    void (*field)(const struct gas *gas, enum species species, float base, float scale,
                  struct frame *frame);
};

SIMD_DECLARE(struct draw_kernels, draw_kernels);
