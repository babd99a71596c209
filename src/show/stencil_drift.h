/* Keeps burning shapes alive: they drift, and old ones burn out as new ones catch. */
#pragma once

#include "vga/stencil.h"

enum { DRIFT_X_MAX = 8, DRIFT_Y_MAX = 6 }; /* pixels either way */

/* How the shapes are shown at one moment. */
struct marquee_pose {
    int x, y;
    int old_share; /* of the cross-fade */
};

/* All zero is a marquee with no shapes. */
struct marquee {
    bool has_shapes;
    struct stencil burning;

    struct stencil old, new;
    double age;      /* in seconds; a float would stop counting within days */
    float fade_left; /* in seconds */
    struct marquee_pose pose;
    bool is_posed; /* `burning` shows the present shapes in `pose` */
};

/* Copies `shapes`. The first ones appear at once. */
void marquee_set(struct marquee *marquee, const struct stencil *shapes);

/* Moves on by `seconds` and returns what burns now, or NULL if there never were shapes. */
const struct stencil *marquee_advance(struct marquee *marquee, float seconds);
