/* Keeps burning shapes alive: they drift, and old ones burn out as new ones catch. */
#pragma once

#include "vga/stencil.h"

/* All zero is a marquee with no shapes. */
struct marquee {
    bool has_shapes;
    struct stencil burning;
};

/* Copies `shapes`. The first ones appear at once. */
void marquee_set(struct marquee *marquee, const struct stencil *shapes);

/* Moves on by `seconds` and returns what burns now, or NULL if there never were shapes. */
const struct stencil *marquee_advance(struct marquee *marquee, float seconds);
