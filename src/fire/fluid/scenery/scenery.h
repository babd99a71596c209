/* What stands in the fire. It is painted once, and lit anew for every frame. */
#pragma once

#include "fire/fluid/grid/grid.h"

/* One pixel of scenery, in the light of a full fire. */
struct surface {
    float warm;      /* light that it gives back in the colour of the flames */
    float pale;      /* light that it gives back as grey */
    float coal;      /* its own glow, when the embers are hot */
    float occlusion; /* the light that it takes from flames: only the brightest pass in front */
};

struct scenery {
    struct layer warm, pale, coal, occlusion;
    float drag[CELLS];     /* the speed that it takes from the air in a step */
    float swelling[CELLS]; /* by what boils off it in a full fire, as a burn rate */
};

/* Paints over `cover` of the pixel: none of it up to 0, and all from 1. */
void scenery_paint(struct scenery *scenery, int x, int y, struct surface surface, float cover);

/* Keeps `light` (0 to 1) of the pixel's brightness. */
void scenery_shade(struct scenery *scenery, int x, int y, float light);
