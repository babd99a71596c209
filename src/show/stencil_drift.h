/* Keeps burning shapes alive: they drift, and old ones burn out as new ones catch. */
#pragma once

#include "vga/stencil.h"

enum { DRIFT_X_MAX = 8, DRIFT_Y_MAX = 6 }; /* pixels either way */

/* How the shapes are shown at one moment. */
struct drift_pose {
    int x, y;
    int old_share; /* of the cross-fade */
};

/* All zero is a marquee with no shapes. */
struct stencil_drift {
    bool has_shapes;
    struct stencil burning;

    struct stencil old, new;
    double age;      /* in seconds; a float would stop counting within days */
    float fade_left; /* in seconds */
    struct drift_pose pose;
    bool is_posed; /* `burning` shows the present shapes in `pose` */
};

/* Copies `shapes`. The first ones appear at once. */
void stencil_drift_set(struct stencil_drift *drift, const struct stencil *shapes);

/* Moves on by `seconds` and returns what burns now, or NULL if there never were shapes. */
const struct stencil *stencil_drift_advance(struct stencil_drift *drift, float seconds);
