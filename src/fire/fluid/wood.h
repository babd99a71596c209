/* Paints logs and the coals that they lie on. */
#pragma once

#include "fire/fluid/scenery.h"

struct log {
    float x0, y0, x1, y1; /* of its axis; the first end is the nearer */
    float radius0, radius1;
    float facing; /* 0: the first end is seen from the side; 1: from the front */
    float burnt;  /* 0: fresh bark; 1: charred all over */
    float cover;  /* how much of the flames it hides */
};

/* The heart of the fire, which lights and chars the wood around it. */
struct heart {
    float x, y, width, height;
};

/* Over what is there, so logs are painted from the back to the front. */
void paint_log(struct scenery *scenery, const struct log *log, const struct heart *heart,
               uint32_t seed);

/* A mound that reaches `heap.height` up from row `heap.y` and as far down. */
void paint_coals(struct scenery *scenery, const struct heart *heap, uint32_t seed);

/* Opens a strip `height` deep along a line, as far as it lies in the middle `width` of the frame.
 */
struct seam {
    float x0, y0, x1, y1;
    float opening;
};

void open_seam(struct layer *vents, const struct seam *seam, float width, float height);
