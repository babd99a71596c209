/* From light to palette indices, in the layout that colours.h describes. */
#pragma once

#include "fire/fluid/grid/fixed_point.h"
#include "fire/fluid/render/palette_layout.h"

/* What reaches the eye from a pixel, as amounts. */
struct light {
    lanes glow, pale, blue;
};

/* Bayer's thresholds, in sixteenths. They never move, so a still pixel keeps its index. */
INLINE lanes dither_at(int x, int row)
{
#define FOUR_TIMES(...)                                                                            \
    {                                                                                              \
        __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__                                         \
    }
    static const int16_t thresholds[CELL][TILE_WIDTH] = {
        FOUR_TIMES(0, 8, 2, 10),
        FOUR_TIMES(12, 4, 14, 6),
        FOUR_TIMES(3, 11, 1, 9),
        FOUR_TIMES(15, 7, 13, 5),
    };
#undef FOUR_TIMES

    return load(&thresholds[row][(unsigned)x % CELL]);
}

/* The shade, of `count` from 0 to `top`, that shows `level`. */
INLINE lanes shade_of(lanes level, int count, float top, lanes dither)
{
    lanes sixteenths = mul_q15(level, splat((int16_t)(16 * (count - 1) / top * Q15_ONE / Q13_ONE)));

    return vmin((sixteenths + dither) >> 4, splat(count - 1));
}

/* part / level, in `tints` steps. Counting the steps that it passes saves a division. */
INLINE lanes tint_of(lanes part, lanes level, int tints, lanes dither)
{
    lanes step = mul_q15(level, splat(Q15_ONE / tints)), tint = {0};

    part -= mul_q15(step, (dither << 11) + (1 << 10));
    for (int passed = 0; passed < tints; passed++, part -= step)
        tint -= part > 0;
    return tint;
}

/* Says which of the light's parts may be above zero, beside the glow. */
INLINE lanes index_of(struct light light, bool with_pale, bool with_blue, lanes dither)
{
    lanes level = light.glow;

    if (with_pale)
        level = add_sat(level, light.pale);
    if (with_blue)
        level = add_sat(level, light.blue);

    level = vmin(level, splat(Q13_ONE));

    lanes index = shade_of(level, FLAME_SHADES, 1, dither);

    if (with_pale) {
        lanes tint = tint_of(light.pale, level, PALE_TINTS, dither);
        lanes shade = shade_of(level, PALE_SHADES, PALE_TOP, dither);

        index = select_lanes((vmin(tint, shade) > 0) & (level < to_q13(PALE_TOP)),
                             FIRST_PALE + (tint - 1) * PALE_SHADES + shade, index);
    }
    if (with_blue) {
        lanes tint = tint_of(light.blue, level, BLUE_TINTS, dither);
        lanes shade = shade_of(level, BLUE_SHADES, BLUE_TOP, dither);

        index = select_lanes((vmin(tint, shade) > 0) & (light.blue > light.pale),
                             FIRST_BLUE + (tint - 1) * BLUE_SHADES + shade, index);
    }
    return index;
}
