#include "fire/fluid/draw.h"

#include "fire/fluid/colours.h"
#include "fire/fluid/lanes.h"

/* Bayer's matrix, as fractions. It never moves, so a still pixel keeps its index. */
#define DITHER_ROW(a, b, c, d)                                                                     \
    {                                                                                              \
        a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d                                             \
    }
static const int16_t dither[CELL][TILE_WIDTH] = {
    DITHER_ROW(0, 8, 2, 10),
    DITHER_ROW(12, 4, 14, 6),
    DITHER_ROW(3, 11, 1, 9),
    DITHER_ROW(15, 7, 13, 5),
};

static const float DAYLIGHT = 1.3f; /* what shows the scenery when nothing burns */

/* What reaches the eye from one pixel, as amounts. */
struct light {
    lanes glow, pale, blue;
};

/* All that stays the same for a frame, or for a band of it. */
struct lighting {
    int16_t gain, offset, oxygen;
    int16_t per_edge_soot, per_body_soot, edge, rim, body, blue, fold;
    int16_t firelight[FRAME_WIDTH], daylight[FRAME_WIDTH];
    int16_t embers[2][FRAME_WIDTH]; /* on the band's upper and lower edge */
};

/*
 * What we see of a flame is its soot, as bright as it is hot and opaque. A real flame is a thin
 * sheet, brightest where we look along it, so the first trace of soot makes an edge and a rim.
 */
INLINE lanes shine(const struct gas_row *row, int i, const struct lighting *l)
{
    lanes heat = load(&row->of[HEAT][i]), soot = load(&row->of[SOOT][i]);
    lanes left = load(&row->of[SOOT][i - 1]), right = load(&row->of[SOOT][i + 1]);
    lanes steepness = most(soot, most(left, right)) - least(soot, least(left, right));
    lanes outside = INT16_MAX - saturated(saturated(product(soot, every(l->per_edge_soot))));
    lanes clear = INT16_MAX - saturated(product(soot, every(l->per_body_soot)));
    lanes clearer = portion(clear, clear);
    lanes inside = INT16_MAX - portion(outside, outside);
    lanes sheet = every(l->edge) + portion(portion(clearer, clearer), every(l->rim)) +
                  portion(steepness, every(l->fold));
    lanes opacity = portion(sheet, inside) + portion(INT16_MAX - clearer, every(l->body));
    lanes hot = most(sum(heat, every(l->offset)), every(0));

    return product(portion(hot, saturated(opacity)), every(l->gain));
}

/* The reaction itself is blue, which shows only where no soot outshines it. */
INLINE lanes blue_of(const struct gas_row *row, int i, const struct lighting *l)
{
    lanes oxygen = excess(every(l->oxygen), load(&row->of[SPENT_OXYGEN][i]));
    lanes drive = product(product(oxygen, load(&row->of[FUEL][i])), load(&row->of[HEAT][i]));

    return least(product(excess(drive, every(amount(0.02f))), every(l->blue)), every(amount(0.3f)));
}

INLINE struct light light_of_gas(const struct gas_row *row, int x, lanes hidden,
                                 const struct lighting *l)
{
    int i = GAS_MARGIN + x;
    lanes glow = shine(row, i, l);
    glow = least(glow, excess(sum(glow, glow >> 2), hidden));
    lanes thickness = excess(load(&row->of[SMOKE][i]), every(amount(0.02f)));
    lanes clear = INT16_MAX - sum(thickness, thickness), clearer = portion(clear, clear);
    lanes smoke = portion(INT16_MAX - portion(clearer, clear), every(amount(0.4f)));

    return (struct light){
        glow, smoke,
        l->blue ? portion(blue_of(row, i, l),
                          INT16_MAX - saturated(sum(sum(glow, glow), sum(hidden, hidden))))
                : every(0)};
}

INLINE struct light light_of_scenery(const struct scenery *scenery, int x, int y, lanes embers,
                                     const struct lighting *l)
{
    lanes warm = load(&scenery->warm.at[y][x]), pale = load(&scenery->pale.at[y][x]);
    lanes firelight = load(&l->firelight[x]);
    lanes coal = product(load(&scenery->coal.at[y][x]), embers);

    return (struct light){
        .glow = product(warm, firelight) + coal,
        .pale = product(pale, firelight) + product(pale, load(&l->daylight[x])),
    };
}

/* A flame outshines what is behind it, and the smoke within it. */
INLINE struct light in_front(struct light gas, struct light behind)
{
    lanes showing = INT16_MAX - saturated(sum(gas.glow, gas.glow));

    return (struct light){
        .glow = sum(most(gas.glow, behind.glow), least(gas.glow, behind.glow) >> 2),
        .pale = portion(most(gas.pale, behind.pale), showing),
        .blue = gas.blue,
    };
}

INLINE struct light lettered(struct light light, const struct lettering *lettering, int x, int y,
                             lanes embers)
{
    lanes shape = saturated(load(&lettering->shape.at[y][x]));
    lanes open =
        INT16_MAX - portion(saturated(load(&lettering->shade.at[y][x])), every(fraction(0.78f)));
    lanes hot = least(embers + embers, amount(0.5f) + (embers >> 2));
    lanes cold = excess(every(amount(0.16f)), hot);

    return (struct light){
        .glow = sum(portion(least(light.glow, every(ONE)), open), portion(hot, shape)),
        .pale = portion(light.pale, open) + portion(cold, shape),
        .blue = portion(light.blue, INT16_MAX - shape),
    };
}

/* The shade, of `count` from 0 to `top`, that shows `level`. */
INLINE lanes shade_of(lanes level, int count, float top, lanes sixteenths)
{
    lanes fine = portion(level, every((int16_t)(16 * (count - 1) / top * WHOLE / ONE)));

    return least((fine + sixteenths) >> 4, every(count - 1));
}

/* part / level, in `tints` steps. Counting the steps that it passes saves a division. */
INLINE lanes tint_of(lanes part, lanes level, int tints, lanes sixteenths)
{
    lanes step = portion(level, every(WHOLE / tints)), tint = {0};

    part -= portion(step, (sixteenths << 11) + (1 << 10));
    for (int passed = 0; passed < tints; passed++, part -= step)
        tint -= part > 0;
    return tint;
}

INLINE lanes index_of(struct light light, bool with_blue, lanes sixteenths)
{
    lanes level = sum(light.glow, light.pale + light.blue);
    lanes index = shade_of(level, FLAME_SHADES, 1, sixteenths);
    lanes tint = tint_of(light.pale, level, PALE_TINTS, sixteenths);
    lanes shade = shade_of(level, PALE_SHADES, PALE_TOP, sixteenths);

    index = choose((tint > 0) & (shade > 0) & (level < amount(PALE_TOP + 0.03f)),
                   (FIRST_PALE - PALE_SHADES) + tint * PALE_SHADES + shade, index);
    if (!with_blue)
        return index;
    tint = tint_of(light.blue, level, BLUE_TINTS, sixteenths);
    shade = shade_of(level, BLUE_SHADES, BLUE_TOP, sixteenths);
    return choose((tint > 0) & (light.blue > light.pale),
                  (FIRST_BLUE - BLUE_SHADES) + tint * BLUE_SHADES + shade, index);
}

INLINE void draw_tile(const struct sight *sight, const struct lighting *l, int band, int left,
                      bool with_scenery, bool with_letters, struct frame *frame)
{
    const struct gas *gas = sight->gas;
    const struct scenery *scenery = sight->scenery;

    for (int x = left; x < left + TILE_WIDTH; x += LANES) {
        for (int row = 0, y = band * CELL; row < CELL; row++, y++) {
            lanes hidden = {0}, embers = {0};
            struct light behind = {0};

            if (with_scenery) {
                embers = down_band(load(&l->embers[0][x]), load(&l->embers[1][x]), row);
                hidden = load(&scenery->hide.at[y][x]);
                behind = light_of_scenery(scenery, x, y, embers, l);
            }

            struct light light = in_front(light_of_gas(&gas->rows[y], x, hidden, l), behind);

            if (with_letters)
                light = lettered(light, sight->lettering, x, y, embers);
            store_bytes(&frame->pixels[y][x],
                        index_of(light, l->blue, load(&dither[row][x - left])));
        }
    }
}

static void widen_embers(const struct sight *sight, int edge, int16_t *pixels)
{
    const float *embers = &sight->bed->embers[cell(0, min_int(edge, BANDS - 1))];
    const float *shimmer = &sight->shimmer[cell(0, edge)];
    int16_t corners[COLUMNS + 4];

    for (int x = 0; x < COLUMNS + 4; x++)
        corners[x] =
            (int16_t)(int32_t)(ONE * embers[x] * clamp_float(0.8f + shimmer[x], 0.2f, 1.5f));
    corners[COLUMNS] = corners[COLUMNS - 1];
    widen(corners, pixels);
}

static void light_frame(const struct sight *sight, struct lighting *l)
{
    const struct look_recipe *look = sight->look;
    int16_t firelight[COLUMNS + 1], daylight[COLUMNS + 1];

    l->gain = amount(sight->light_gain);
    l->offset = amount(sight->light_offset);
    l->oxygen = amount(sight->oxygen);
    l->per_edge_soot = amount(0.25f / look->edge_soot);
    l->per_body_soot = amount(1 / look->body_soot);
    l->edge = amount(look->edge);
    l->fold = fraction(look->fold);
    l->rim = amount(look->rim);
    l->body = amount(look->body);
    l->blue = amount(look->blue);
    for (int x = 0; x <= COLUMNS; x++) {
        firelight[x] = amount(sight->bed->firelight[x]);
        daylight[x] = amount(DAYLIGHT * clamp_float(1 - 2 * sight->bed->firelight[x], 0, 1));
    }
    widen(firelight, l->firelight);
    widen(daylight, l->daylight);
}

static void picture(const struct sight *sight, struct frame *restrict frame)
{
    const struct scenery *scenery = sight->scenery;
    struct lighting l;
    int widened = -1; /* the edge in l.embers[1] */

    light_frame(sight, &l);
    memset(frame, 0, sizeof *frame);
    for (int band = 0; band < BANDS; band++) {
        tile_set letters = sight->lettering->shade.tiles[band];
        tile_set solid = letters | scenery->warm.tiles[band] | scenery->pale.tiles[band] |
                         scenery->coal.tiles[band] | scenery->hide.tiles[band];

        if (solid) {
            if (widened == band)
                memcpy(l.embers[0], l.embers[1], sizeof l.embers[0]);
            else
                widen_embers(sight, band, l.embers[0]);
            widened = band + 1;
            widen_embers(sight, widened, l.embers[1]);
        }
        for (tile_set tiles = letters; tiles; tiles = other_tiles(tiles))
            draw_tile(sight, &l, band, first_tile(tiles) * TILE_WIDTH, true, true, frame);
        for (tile_set tiles = solid & ~letters; tiles; tiles = other_tiles(tiles))
            draw_tile(sight, &l, band, first_tile(tiles) * TILE_WIDTH, true, false, frame);
        for (tile_set tiles = sight->gas->tiles[band] & ~solid; tiles; tiles = other_tiles(tiles))
            draw_tile(sight, &l, band, first_tile(tiles) * TILE_WIDTH, false, false, frame);
    }
}

static void field(const struct gas *gas, enum species species, float base, float scale,
                  struct frame *frame)
{
    for (int y = 0; y < FRAME_HEIGHT; y++) {
        for (int x = 0; x < FRAME_WIDTH; x += LANES) {
            lanes value = load(&gas->rows[y].of[species][GAS_MARGIN + x]);
            lanes level = sum(every(amount(base)), product(value, every(amount(scale))));

            store_bytes(&frame->pixels[y][x], shade_of(most(level, every(0)), WHITE, 1, every(8)));
        }
    }
}

const struct draw_kernels SIMD_EXPORT(draw_kernels) = {picture, field};
