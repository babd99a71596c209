/*
 * How 256 entries hold flame, wood, smoke and the blue of a flame's base.
 *
 * A pixel has a level, which is how bright it is, and a tint. The first shades are pure flame.
 * Rows of dimmer shades follow, each greyer than the last, and then rows that are ever bluer.
 * Levels are fine enough to look smooth; between tints, where the eye is forgiving, we dither.
 */
#pragma once

#include "fire/fire.h"

enum {
    FLAME_SHADES = 93,
    PALE_TINTS = 4,
    PALE_SHADES = 30,
    BLUE_TINTS = 3,
    BLUE_SHADES = 14,

    FIRST_PALE = FLAME_SHADES,
    FIRST_BLUE = FIRST_PALE + PALE_TINTS * PALE_SHADES,
    WHITE = FIRST_BLUE + BLUE_TINTS * BLUE_SHADES, /* for the readout alone */
};

_Static_assert(WHITE == PALETTE_SIZE - 1, "the shades fill the palette");

/* The level of each row's last shade. That of pure flame is 1. */
#define PALE_TOP 0.6f
#define BLUE_TOP 0.5f

static inline float shade_level(int index)
{
    if (index < FIRST_PALE)
        return index * (1.0f / (FLAME_SHADES - 1));
    if (index < FIRST_BLUE)
        return (index - FIRST_PALE) % PALE_SHADES * (PALE_TOP / (PALE_SHADES - 1));
    return (index - FIRST_BLUE) % BLUE_SHADES * (BLUE_TOP / (BLUE_SHADES - 1));
}

void palette_layout_fill(struct palette *palette, enum fire_view view, float exposure,
                         const struct palette *ramp);
