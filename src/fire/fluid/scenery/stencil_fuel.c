/*
 * The shapes glow, and their flames rise from behind them. To stay readable they have a dark rim,
 * and cast a soft shadow down into their holes and onto the next line.
 */
#include "fire/fluid/scenery/stencil_fuel.h"

#include <string.h>

#include "fire/fluid/grid/fixed_point.h"

enum {
    SPREAD = 2,         /* A shadow widens by this many pixels with each row. */
    SHADOW_FADE = 5,    /* A shadow loses this much, out of 255, with each row. */
    SHADOW_COVER = 205, /* The darkest shadow hides this much, out of 256. */
    EMISSION = 112,     /* The shapes glow at this level, out of 256. */
    REFLECTANCE = 76,   /* Cold shapes show because they reflect this much, out of 256. */
};

/* Pixel x is at [SPREAD + x]. */
typedef uint8_t padded_row[GRID_WIDTH_MAX + 2 * SPREAD];

static uint8_t higher(uint8_t a, uint8_t b)
{
    return a > b ? a : b;
}

static void cast_shadow(padded_row shadow, const padded_row shape, const padded_row below)
{
    padded_row outline, above;

    memcpy(above, shadow, sizeof above);
    for (size_t i = 0; i < sizeof outline; i++)
        outline[i] = higher(shape[i], below[i]);
    for (int i = SPREAD; i < SPREAD + GRID_WIDTH_MAX; i++) {
        uint8_t rim = higher(outline[i], higher(outline[i - 1], outline[i + 1]));
        uint8_t blurred = (uint8_t)((above[i - SPREAD] + 2 * above[i] + above[i + SPREAD]) >> 2);

        shadow[i] = higher(rim, (uint8_t)(higher(blurred, SHADOW_FADE) - SHADOW_FADE));
    }
}

static void paint_row(struct sprites *restrict sprites, int first, int width,
                      const uint8_t *restrict shape, const uint8_t *restrict shadow,
                      uint8_t opening)
{
    for (int tile = 0; tile < width; tile += TILE_WIDTH) {
        for (int i = 0; i < TILE_WIDTH; i++) {
            int x = tile + i, at = first + x;

            sprites->texels[TEXEL_MATERIAL][at] = MATERIAL_FLAME;
            sprites->texels[TEXEL_REFLECTANCE][at] = (uint8_t)(shape[x] * REFLECTANCE >> 8);
            sprites->texels[TEXEL_EMISSION][at] = (uint8_t)(shape[x] * EMISSION >> 8);
            sprites->texels[TEXEL_COVER][at] =
                higher(shape[x], (uint8_t)(shadow[x] * SHADOW_COVER >> 8));
            sprites->texels[TEXEL_BACK_VENT][at] = (uint8_t)(shape[x] * opening >> 8);
            sprites->texels[TEXEL_FRONT_VENT][at] = 0;
        }
    }
}

void stencil_fuel_paint(struct sprites *sprites, int sprite, const struct stencil *stencil,
                        float opening)
{
    const struct rect bounds = stencil->bounds;
    struct rect *box = &sprites->all[sprite].box;
    padded_row shadow = {0}, shape = {0}, below = {0};

    box->y = bounds.y - 1;
    box->height = bounds.height + 2;
    for (int row = 0; row < box->height; row++) {
        memcpy(shape, below, sizeof shape);
        memset(below, 0, sizeof below);
        if (row < bounds.height)
            memcpy(&below[SPREAD + bounds.x], &stencil->coverage[bounds.y + row][bounds.x],
                   bounds.width);
        cast_shadow(shadow, shape, below);
        paint_row(sprites, sprites->all[sprite].first_texel + row * box->width, box->width,
                  &shape[SPREAD], &shadow[SPREAD], to_byte(opening));
    }
}
