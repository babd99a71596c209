/* The built-in palettes, each a few colours from cold to hot. */
#pragma once

#include "vga/palette.h"

enum { RAMP_FIRE, RAMP_GAS, RAMP_GREEN, RAMP_VIOLET, RAMP_GREY, RAMP_COUNT };

struct ramp {
    const char *name;
    const char *help;
    struct colour stops[9];
};

extern const struct ramp ramps[RAMP_COUNT];

/* Blends the stops over entries 0 to `white_at`. */
void ramp_paint(const struct ramp *ramp, int white_at, struct palette *palette);
