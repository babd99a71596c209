/* From materials and levels to palette entries: entry_of() for a vector, with ordered dither. */
#pragma once

#include "fire/fluid/grid/lanes.h"
#include "fire/fluid/render/palette_layout.h"

/* Returns Bayer's thresholds, in sixteenths. They never move, so a still pixel keeps its entry. */
INLINE lanes dither_at(int x, int y)
{
#define FIVE_TIMES(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
    static const int16_t thresholds[4][TILE_WIDTH + 4] = {
        {FIVE_TIMES(0, 8, 2, 10)},
        {FIVE_TIMES(12, 4, 14, 6)},
        {FIVE_TIMES(3, 11, 1, 9)},
        {FIVE_TIMES(15, 7, 13, 5)},
    };
#undef FIVE_TIMES

    return load(&thresholds[(unsigned)y % 4][LANES < 4 ? (unsigned)x % 4 : 0]);
}

INLINE lanes by_material(lanes material, int flame, int ember, lanes lit)
{
    return select_lanes(material > MATERIAL_EMBER, lit,
                        select_lanes(material == MATERIAL_EMBER, splat(ember), splat(flame)));
}

/* `share` is the level over the ramp's top level, and `sixteenths` is its last shade times 16. */
INLINE lanes shade_of(q15_lanes share, lanes sixteenths, lanes dither)
{
    q15_lanes along =
        add_sat(share, mul_q15(mul_q15(share, Q15_MAX - share), splat(to_q15(SHADE_BEND))));

    return (mul_q15(sixteenths, along) + dither) >> 4;
}

INLINE lanes entries_of(lanes material, q13_lanes level, lanes dither)
{
    q13_lanes per_top =
        by_material(material, Q13_ONE, to_q13(1 / EMBER_TOP), splat(to_q13(1 / LIT_TOP)));
    lanes sixteenths = by_material(material, 16 * (FLAME_SHADES - 1), 16 * (EMBER_SHADES - 1),
                                   splat(16 * (LIT_SHADES - 1)));
    lanes first = by_material(material, 0, FIRST_EMBER,
                              material * LIT_SHADES + (FIRST_LIT - MATERIAL_ASH * LIT_SHADES));

    return first + shade_of(q13_to_q15(mul_q13(level, per_top)), sixteenths, dither);
}
