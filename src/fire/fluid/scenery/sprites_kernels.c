/* Porter and Duff's "over", for the sprites of one row. */
#include "fire/fluid/scenery/sprites.h"

#include "fire/fluid/grid/lanes.h"

INLINE void compose_vector(const struct sprites *sprites, int texel, struct sprite_row *row, int x)
{
    q15_lanes over[TEXEL_PLANES], under[TEXEL_PLANES];

    for (int plane = TEXEL_REFLECTANCE; plane < TEXEL_PLANES; plane++) {
        over[plane] = load_bytes_as_q15(&sprites->texels[plane][texel]);
        under[plane] = load(&row->planes[plane][x]);
    }

    /* The back sheet passes behind all sprites, so its vents are never covered. */
    q15_lanes clear = Q15_MAX - over[TEXEL_COVER];

    store(&row->planes[TEXEL_BACK_VENT][x], vmax(over[TEXEL_BACK_VENT], under[TEXEL_BACK_VENT]));
    for (int plane = TEXEL_REFLECTANCE; plane < TEXEL_PLANES; plane++) {
        if (plane == TEXEL_BACK_VENT)
            continue;
        under[plane] = mul_q15(under[plane], clear);
        store(&row->planes[plane][x], add_sat(over[plane], under[plane]));
    }

    /* A pixel has one material: that which gives it most of its light. */
    lanes outshines = add_sat(over[TEXEL_REFLECTANCE], over[TEXEL_EMISSION]) >=
                      add_sat(under[TEXEL_REFLECTANCE], under[TEXEL_EMISSION]);

    store(&row->planes[TEXEL_MATERIAL][x],
          select_lanes(outshines & (over[TEXEL_COVER] > 0),
                       load_bytes(&sprites->texels[TEXEL_MATERIAL][texel]),
                       load(&row->planes[TEXEL_MATERIAL][x])));
}

static bool compose_row(const struct grid *grid, const struct sprites *restrict sprites, int y,
                        struct sprite_row *restrict row)
{
    bool any = false;

    for (int i = 0; i < sprites->count; i++) {
        const struct sprite *sprite = &sprites->all[i];
        const struct rect box = sprite->box;

        if (!sprite->visible || y < box.y || y >= box.y + box.height)
            continue;
        if (!any)
            memset(row, 0, sizeof *row);
        any = true;

        int first = sprite->first_texel + (y - box.y) * box.width;
        int end = min_int(box.width, grid->width - box.x);

        for (int x = max_int(-box.x, 0) / TILE_WIDTH * TILE_WIDTH; x < end; x += LANES)
            compose_vector(sprites, first + x, row, TILE_WIDTH + box.x + x);
    }
    return any;
}

static void copy_vents(const struct grid *grid, const struct sprite_row *restrict row, int gas_row,
                       struct vent_map vents[restrict SHEETS])
{
    const int width = grid->width;

    for (int sheet = 0; sheet < SHEETS; sheet++) {
        uint8_t *opening = vents[sheet].opening[gas_row];

        if (!row) {
            memset(opening, 0, width);
            vents[sheet].tiles[gas_row] = 0;
            continue;
        }
        for (int x = 0; x < width; x += LANES)
            store_bytes(&opening[x],
                        load(&row->planes[TEXEL_BACK_VENT + sheet][TILE_WIDTH + x]) >> 7);
        vents[sheet].tiles[gas_row] = nonzero_tiles(opening, width);
    }
}

const struct sprite_kernels SIMD_EXPORT(sprite_kernels) = {compose_row, copy_vents};
