/* Each tile is drawn by a loop that is compiled for just the things that are in it. */
#include "fire/fluid/render/render.h"

#include "fire/fluid/render/quantise.h"

static const float DAYLIGHT = 1; /* what shows the scenery when nothing burns */

static const float SOFT_FOLDS = 1.5f; /* makes up for the blur of low quality */

enum contents {
    WITH_FLAME = 1 << 0,
    WITH_SMOKE = 1 << 1,
    WITH_SCENERY = 1 << 2,
    WITH_LETTERS = 1 << 3,
    WITH_BLUE = 1 << 4,
};

struct optics {
    lanes gain, offset, oxygen;
    lanes per_edge_soot, per_body_soot, edge, rim, body, fold, blue;
};

/* Rows of amounts, one for each pixel. */
struct lighting {
    int16_t firelight[FRAME_WIDTH], greylight[FRAME_WIDTH];
    int16_t embers[2][FRAME_WIDTH];             /* on a band's edges, by their parity */
    struct light last_row[FRAME_WIDTH / LANES]; /* of the gas in the band above */
};

/*
 * What we see of a flame is its soot, as bright as it is hot and opaque. A real flame is a thin
 * sheet, brightest where we look along it: so the first trace of soot makes a crisp edge with a
 * rim, and wherever the soot changes steeply there is a fold.
 */
INLINE lanes shine(const struct gas_row *row, int i, const struct optics *o)
{
    lanes soot = load(&row->of[SOOT][i]);
    lanes left = load(&row->of[SOOT][i - 1]), right = load(&row->of[SOOT][i + 1]);
    lanes steepness = vmax(soot, vmax(left, right)) - vmin(soot, vmin(left, right));
    lanes inside =
        INT16_MAX - square(INT16_MAX - q13_to_q15(q13_to_q15(mul_q13(soot, o->per_edge_soot))));
    lanes clear = square(INT16_MAX - q13_to_q15(mul_q13(soot, o->per_body_soot)));
    lanes sheet = o->edge + mul_q15(o->rim, square(clear)) + mul_q15(steepness, o->fold);
    lanes opacity = mul_q15(sheet, inside) + mul_q15(o->body, INT16_MAX - clear);
    lanes heat = vmax(add_sat(load(&row->of[HEAT][i]), o->offset), splat(0));

    return mul_q13(mul_q15(heat, q13_to_q15(opacity)), o->gain);
}

INLINE lanes grey_of(const struct gas_row *row, int i)
{
    lanes smoke = sub_or_zero(load(&row->of[SMOKE][i]), splat(to_q13(0.02f)));
    lanes clear = INT16_MAX - add_sat(smoke, smoke);

    return mul_q15(splat(to_q13(0.4f)), INT16_MAX - mul_q15(square(clear), clear));
}

/* The reaction itself gives a faint blue light. */
INLINE lanes blue_of(const struct gas_row *row, int i, const struct optics *o)
{
    lanes oxygen = sub_or_zero(o->oxygen, load(&row->of[SPENT_OXYGEN][i]));
    lanes drive = mul_q13(mul_q13(oxygen, load(&row->of[FUEL][i])), load(&row->of[HEAT][i]));

    return vmin(mul_q13(sub_or_zero(drive, splat(to_q13(0.02f))), o->blue), splat(to_q13(0.3f)));
}

INLINE struct light light_of_gas(const struct gas_row *row, int x, const struct optics *o,
                                 enum contents contents)
{
    return (struct light){
        .glow = contents & WITH_FLAME ? shine(row, GAS_MARGIN + x, o) : splat(0),
        .pale = contents & WITH_SMOKE ? grey_of(row, GAS_MARGIN + x) : splat(0),
        .blue = contents & WITH_BLUE ? blue_of(row, GAS_MARGIN + x, o) : splat(0),
    };
}

INLINE struct light halfway(struct light a, struct light b)
{
    return (struct light){(a.glow >> 1) + (b.glow >> 1), (a.pale + b.pale) >> 1,
                          (a.blue + b.blue) >> 1};
}

/* The part of a faint light that still shows beside `glow`. */
INLINE lanes outshone(lanes light, lanes glow)
{
    return mul_q15(light, INT16_MAX - q13_to_q15(add_sat(glow, glow)));
}

/* The scenery hides the fainter flames, so that the others seem to lick around it. */
INLINE struct light before_scenery(struct light gas, const struct sight *sight, int x, int y,
                                   lanes embers, const struct lighting *l, enum contents contents)
{
    const struct scenery *scenery = sight->scenery;
    lanes glow = add_sat(mul_q13(load(&scenery->warm.at[y][x]), load(&l->firelight[x])),
                         mul_q13(load(&scenery->coal.at[y][x]), embers));
    lanes pale = mul_q13(load(&scenery->pale.at[y][x]), load(&l->greylight[x]));

    if (!(contents & WITH_FLAME))
        return (struct light){.glow = glow, .pale = pale};

    lanes hidden =
        mul_q13(load(&scenery->occlusion.at[y][x]), Q13_ONE + load(&sight->occlusion_noise[x]));
    lanes flame = vmin(gas.glow, sub_or_zero(add_sat(gas.glow, gas.glow >> 2), hidden));

    if (contents & WITH_SMOKE)
        pale = vmax(pale, outshone(gas.pale, vmin(hidden >> 1, splat(to_q13(0.3f)))));

    return (struct light){
        .glow = add_sat(vmax(flame, glow), vmin(flame, glow) >> 2),
        .pale = outshone(pale, flame),
        .blue = outshone(gas.blue, add_sat(flame, hidden)),
    };
}

INLINE struct light behind_letters(struct light light, const struct lettering *lettering, int x,
                                   int y, lanes embers, lanes firelight)
{
    lanes shape = q13_to_q15(load(&lettering->shape.at[y][x]));
    lanes shade = mul_q15(q13_to_q15(load(&lettering->shade.at[y][x])), splat(to_q15(0.78f)));
    lanes fanned = mul_q15(splat(to_q13(0.42f)), q13_to_q15(q13_to_q15(firelight)));
    lanes hot = vmin(embers + embers, fanned + mul_q15(embers, splat(to_q15(0.28f))));
    lanes cold = sub_or_zero(splat(to_q13(0.16f)), hot);

    return (struct light){
        .glow = mul_q15(vmin(light.glow, splat(Q13_ONE)), INT16_MAX - shade) + mul_q15(hot, shape),
        .pale = mul_q15(light.pale, INT16_MAX - shade) + mul_q15(cold, shape),
        .blue = mul_q15(light.blue, INT16_MAX - shape),
    };
}

INLINE lanes pixels_of(struct light light, const struct sight *sight, const struct lighting *l,
                       int band, int row, int x, enum contents contents)
{
    int y = band * CELL + row;

    if (contents & WITH_SCENERY) {
        lanes embers =
            lerp_down_band(load(&l->embers[band % 2][x]), load(&l->embers[1 - band % 2][x]), row);

        light = before_scenery(light, sight, x, y, embers, l, contents);
        if (contents & WITH_LETTERS)
            light = behind_letters(light, sight->lettering, x, y, embers, load(&l->firelight[x]));
    } else {
        light.pale = outshone(light.pale, light.glow);
        light.blue = outshone(light.blue, light.glow);
    }
    return index_of(light, contents & (WITH_SMOKE | WITH_SCENERY), contents & WITH_BLUE,
                    dither_at(x, row));
}

INLINE void draw_tiles(const struct sight *restrict sight, const struct optics *restrict o,
                       struct lighting *restrict l, int band, tile_set tiles,
                       enum contents contents, struct frame *restrict frame)
{
    const struct gas_row *rows = &sight->gas->rows[band * CELL];
    bool interpolated = sight->gas->spacing == 2;

    for (; tiles; tiles = other_tiles(tiles)) {
        int left = first_tile(tiles) * TILE_WIDTH;

        for (int x = left; x < left + TILE_WIDTH; x += LANES) {
            struct light odd = l->last_row[(unsigned)x / LANES];

#pragma GCC unroll 2
            for (int row = 0; row < CELL; row += 2) {
                struct light above = odd;

                odd = light_of_gas(&rows[row + 1], x, o, contents);

                struct light even =
                    interpolated ? halfway(above, odd) : light_of_gas(&rows[row], x, o, contents);

                store_bytes(&frame->pixels[band * CELL + row][x],
                            pixels_of(even, sight, l, band, row, x, contents));
                store_bytes(&frame->pixels[band * CELL + row + 1][x],
                            pixels_of(odd, sight, l, band, row + 1, x, contents));
            }
            l->last_row[(unsigned)x / LANES] = odd;
        }
    }
}

static void widen_embers(const struct sight *sight, int edge, struct lighting *l)
{
    const float *embers = &sight->bed->embers[cell(0, min_int(edge, BANDS - 1))];
    const float *shimmer = &sight->shimmer[cell(0, edge)];
    int16_t corners[CORNERS];

    for (int x = 0; x < CORNERS; x++)
        corners[x] = truncated(Q13_ONE * embers[x] * (0.8f + shimmer[x]), 0, 3 * Q13_ONE / 2);
    corners[COLUMNS] = corners[COLUMNS - 1];
    interpolate_row(corners, l->embers[edge % 2]);
}

static void widen_firelight(const struct sight *sight, struct lighting *l)
{
    int16_t fire[CORNERS], grey[CORNERS];

    for (int x = 0; x < CORNERS; x++) {
        float light = sight->bed->firelight[x] * sight->breath;

        fire[x] = to_q13(light);
        grey[x] = to_q13(light + DAYLIGHT * clamp_float(1 - 2 * light, 0, 1));
    }
    interpolate_row(fire, l->firelight);
    interpolate_row(grey, l->greylight);
}

static struct optics optics_of(const struct sight *sight)
{
    const struct look_recipe *look = sight->look;

    return (struct optics){
        .gain = splat(to_q13(sight->light_gain * sight->breath)),
        .offset = splat(to_q13(sight->light_offset)),
        .oxygen = splat(to_q13(sight->oxygen)),
        .per_edge_soot = splat(to_q13(0.25f / look->edge_soot)),
        .per_body_soot = splat(to_q13(1 / look->body_soot)),
        .edge = splat(to_q13(look->edge)),
        .rim = splat(to_q13(look->rim)),
        .body = splat(to_q13(look->body)),
        .fold = splat(to_q15(look->fold * (sight->gas->spacing == 1 ? 1 : SOFT_FOLDS))),
        .blue = splat(to_q13(look->blue)),
    };
}

static tile_set solid_tiles(const struct sight *sight, int band)
{
    const struct scenery *scenery = sight->scenery;

    return sight->lettering->shade.tiles[band] | scenery->warm.tiles[band] |
           scenery->pale.tiles[band] | scenery->coal.tiles[band] | scenery->occlusion.tiles[band];
}

static void draw_band(const struct sight *restrict sight, const struct optics *restrict o,
                      struct lighting *restrict l, int band, struct frame *restrict frame)
{
    const struct gas *gas = sight->gas;
    const enum contents all = WITH_FLAME | WITH_SMOKE | WITH_SCENERY;
    int above = max_int(band - 1, 0); /* its last row is blended into this band */
    tile_set flame = gas->sooty[band] | gas->sooty[above];
    tile_set smoke = gas->smoky[band] | gas->smoky[above];
    tile_set letters = sight->lettering->shade.tiles[band];
    tile_set scenery = solid_tiles(sight, band) & ~letters, open = ~(letters | scenery);

    if (sight->look->blue > 0) {
        tile_set blue = gas->tiles[band] | gas->tiles[above];

        draw_tiles(sight, o, l, band, letters, all | WITH_LETTERS | WITH_BLUE, frame);
        draw_tiles(sight, o, l, band, scenery & blue, all | WITH_BLUE, frame);
        draw_tiles(sight, o, l, band, open & blue, WITH_FLAME | WITH_SMOKE | WITH_BLUE, frame);
        draw_tiles(sight, o, l, band, scenery & ~blue, WITH_SCENERY, frame);
        return;
    }
    draw_tiles(sight, o, l, band, letters, all | WITH_LETTERS, frame);
    draw_tiles(sight, o, l, band, scenery & smoke, all, frame);
    draw_tiles(sight, o, l, band, scenery & flame & ~smoke, WITH_SCENERY | WITH_FLAME, frame);
    draw_tiles(sight, o, l, band, scenery & ~(flame | smoke), WITH_SCENERY, frame);
    draw_tiles(sight, o, l, band, open & smoke, WITH_FLAME | WITH_SMOKE, frame);
    draw_tiles(sight, o, l, band, open & flame & ~smoke, WITH_FLAME, frame);
}

static void picture(const struct sight *sight, struct frame *frame)
{
    struct optics optics = optics_of(sight);
    struct lighting lighting = {0};

    widen_firelight(sight, &lighting);
    memset(frame->pixels, 0, FRAME_HEIGHT * sizeof frame->pixels[0]);
    for (int band = 0; band < BANDS; band++) {
        if (solid_tiles(sight, band)) {
            if (band == 0 || !solid_tiles(sight, band - 1))
                widen_embers(sight, band, &lighting);
            widen_embers(sight, band + 1, &lighting);
        }
        draw_band(sight, &optics, &lighting, band, frame);
    }
}

static void field(const struct gas *gas, enum species species, float base, float scale,
                  struct frame *frame)
{
    for (int y = 0; y < FRAME_HEIGHT; y++) {
        const int16_t *row = &gas->rows[y | (gas->spacing - 1)].of[species][GAS_MARGIN];

        for (int x = 0; x < FRAME_WIDTH; x += LANES) {
            lanes level =
                add_sat(splat(to_q13(base)), mul_q13(load(&row[x]), splat(to_q13(scale))));

            store_bytes(&frame->pixels[y][x], shade_of(vmax(level, splat(0)), WHITE, 1, splat(8)));
        }
    }
}

const struct draw_kernels SIMD_EXPORT(draw_kernels) = {picture, field};
