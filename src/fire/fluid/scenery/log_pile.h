/* A pile of logs on a bed of coals. */
#pragma once

#include "fire/fluid/scenery/scenery.h"

struct log {
    float x0, y0, x1, y1; /* of its axis; the first end is the nearer */
    float radius0, radius1;
    float facing; /* of the first end: towards 0 it is seen from the side, at 1 from the front */
    float burnt;  /* 0: fresh bark; 1: charred all over */
    float cover;  /* the light that a flame needs to pass in front */
};

/* A line along which fuel comes out, from left to right. */
struct seam {
    float x0, y0, x1, y1;
    float opening;
};

struct ellipse {
    float x, y, half_width, half_height;
};

struct pile {
    struct ellipse heart; /* of the fire, which lights and chars the wood around it */
    struct ellipse coals;
    const struct log *logs; /* from the back to the front */
    size_t log_count;
    float drag; /* of the logs on the air */
    const struct seam *seams;
    size_t seam_count;
    struct seam coal_seam; /* all that burns when there are no logs */
};

void pile_paint(const struct pile *pile, struct scenery *scenery, uint32_t seed, bool with_logs);

/* Opens the seams `height` deep, as far as they lie in the middle `width` of the frame. */
void pile_open(const struct pile *pile, struct layer *vents, float width, float height,
               bool with_logs);
