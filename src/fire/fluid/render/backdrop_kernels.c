#include "fire/fluid/render/backdrop.h"

#include "fire/fluid/render/quantise.h"

struct row_light {
    const q13 (*upper)[GRID_WIDTH_MAX], (*lower)[GRID_WIDTH_MAX];
    q15_lanes depth;
    struct noise_row shimmer;
    q13_lanes ambient; /* An ambient byte of 255 stands for this level. */
    lanes surround_mask;
};

INLINE q13_lanes light_at(const struct row_light *light, enum light_plane plane, int x)
{
    return lerp_lanes(load(&light->upper[plane][x]), load(&light->lower[plane][x]), light->depth);
}

struct pixels {
    lanes material;
    q13_lanes level;
    q15_lanes cover, foreground;
};

INLINE struct pixels lit_surround(const struct surround_row *surround,
                                  const struct row_light *light, int x)
{
    q13_lanes reflected = mul_q15(light_at(light, LIGHT_ON_SURROUND, x),
                                  load_bytes_as_q15(&surround->planes[SURROUND_REFLECTANCE][x]));
    q13_lanes ambient =
        mul_q15(light->ambient, load_bytes_as_q15(&surround->planes[SURROUND_AMBIENT][x]));

    /* Without a surround, the glow has the flames' own colours, down to their background. */
    _Static_assert(MATERIAL_FLAME == 0, "a mask turns a material into flame");
    return (struct pixels){
        .material = load_bytes(&surround->planes[SURROUND_MATERIAL][x]) & light->surround_mask,
        .level = add_sat(reflected, ambient),
        .foreground =
            load_bytes_as_q15(&surround->planes[SURROUND_FOREGROUND][x]) & light->surround_mask,
    };
}

INLINE struct pixels with_fuel(struct pixels behind, const struct sprite_row *fuel,
                               const struct row_light *light, int x)
{
    const int at = TILE_WIDTH + x;
    q15_lanes visible = Q15_MAX - behind.foreground;
    q13_lanes embers = mul_q13(light_at(light, LIGHT_EMBERS, x), noise_factor(&light->shimmer, x));
    q13_lanes reflected =
        mul_q15(light_at(light, LIGHT_ON_FUEL, x), load(&fuel->planes[TEXEL_REFLECTANCE][at]));
    q13_lanes own = mul_q15(
        add_sat(reflected, mul_q15(embers, load(&fuel->planes[TEXEL_EMISSION][at]))), visible);
    q15_lanes cover = mul_q15(load(&fuel->planes[TEXEL_COVER][at]), visible);
    q13_lanes rest = behind.level - mul_q15(behind.level, cover);
    lanes shows = (own > rest) & (cover > to_q15(0.1f));

    return (struct pixels){
        select_lanes(shows, load(&fuel->planes[TEXEL_MATERIAL][at]), behind.material),
        add_sat(own, rest), cover, behind.foreground};
}

INLINE void light_pixels(const struct grid *grid, struct backdrop *restrict backdrop, int y,
                         const struct surround_row *restrict surround,
                         const struct sprite_row *restrict fuel, bool has_fuel,
                         const struct row_light *light)
{
    const int width = grid->width;

    for (int x = 0; x < width; x += LANES) {
        struct pixels pixels = lit_surround(surround, light, x);
        q13_lanes glow = light_at(light, LIGHT_GLOW, x);

        if (has_fuel) {
            pixels = with_fuel(pixels, fuel, light, x);

            /* Less of the glow lies over the fuel, which would otherwise look misty. */
            glow -= mul_q15(glow, pixels.cover - (pixels.cover >> 2));
        }

        lanes level = vmin(add_sat(pixels.level, vmax(glow, splat(0))) >> 5, splat(UINT8_MAX));

        store_bytes(&backdrop->material[y][x], pixels.material);
        store_bytes(&backdrop->level[y][x], level);
        store_bytes(&backdrop->cover[y][x], pixels.cover >> 7);
        store_bytes(&backdrop->foreground[y][x], pixels.foreground >> 7);
        store_bytes(&backdrop->entry[y][x],
                    entries_of(pixels.material, level << 5, dither_at(x, y)));
    }
}

static void light_row(const struct grid *grid, struct backdrop *backdrop, int y,
                      const struct surround_row *surround, const struct sprite_row *fuel,
                      const struct backdrop_light *light)
{
    const struct row_light row_light = {
        .upper = light->map->edges[y / CELL],
        .lower = light->map->edges[y / CELL + 1],
        .depth = depth_in_band(y % CELL, CELL),
        .shimmer = noise_row_of(&light->shimmer, NOISE_BLOBS, y, light->shimmer_rms),
        .ambient = splat(to_q13(AMBIENT_MAX * light->surround_gain)),
        .surround_mask = splat(light->surround_gain > 0 ? -1 : 0),
    };

    if (fuel)
        light_pixels(grid, backdrop, y, surround, fuel, true, &row_light);
    else
        light_pixels(grid, backdrop, y, surround, NULL, false, &row_light);
}

const struct backdrop_kernels SIMD_EXPORT(backdrop_kernels) = {light_row};
