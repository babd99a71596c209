/*
 * What we see of a flame is the soot that forms in its fuel, as bright as it is hot and opaque.
 * A real flame is a thin skin around the fuel, and is brightest where we look along that skin. So
 * the first trace of fuel makes a crisp edge with a rim, and wherever the fuel changes steeply
 * there is a fold.
 *
 * That light is worked out for each row of gas, and interpolated to the rows of pixels between.
 */
#include "fire/fluid/render/flames.h"

#include "fire/fluid/render/quantise.h"

static const float OVERLAP_LOSS = 0.3f; /* The front sheet absorbs some of the back one's light. */

/* A lens holds the optics in fixed point. */
struct lens {
    q13_lanes quarter_per_edge_fuel;
    q13_lanes per_body_fuel, edge, rim, body, heat_offset, gain, oxygen, blue;
    q15_lanes fold;
};

INLINE struct lens lens_of(const struct sight *sight)
{
    const struct optics *optics = sight->optics;

    return (struct lens){
        .quarter_per_edge_fuel = splat(to_q13(0.25f / optics->edge_fuel)),
        .per_body_fuel = splat(to_q13(1 / optics->body_fuel)),
        .edge = splat(to_q13(optics->edge)),
        .rim = splat(to_q13(optics->rim)),
        .body = splat(to_q13(optics->body)),
        .fold = splat(to_q15(optics->fold)),
        .heat_offset = splat(to_q13(sight->light_offset - optics->dark_heat)),
        .gain = splat(to_q13(1.3f * sight->light_gain)),
        .oxygen = splat(to_q13(sight->oxygen)),
        .blue = splat(to_q13(optics->blue * sight->light_gain)),
    };
}

INLINE q13_lanes shine(const struct gas_row *row, int x, const struct lens *lens)
{
    const q13 *fuels = &row->of[FUEL][GAS_MARGIN + x];
    q13_lanes fuel = sub_or_zero(load(fuels), splat(to_q13(INVISIBLE_FUEL)));
    q13_lanes left = load(fuels - 1), right = load(fuels + 1);
    q13_lanes steepness = vmax(left, right) - vmin(left, right);
    q15_lanes outside =
        Q15_MAX - q13_to_q15(q13_to_q15(mul_q13(fuel, lens->quarter_per_edge_fuel)));
    q15_lanes clear = square_q15(Q15_MAX - q13_to_q15(mul_q13(fuel, lens->per_body_fuel)));
    q13_lanes skin =
        lens->edge + mul_q15(lens->rim, square_q15(clear)) + mul_q15(steepness, lens->fold);
    q13_lanes opacity =
        mul_q15(skin, Q15_MAX - square_q15(outside)) + mul_q15(lens->body, Q15_MAX - clear);
    q13_lanes heat =
        vmax(add_sat(load(&row->of[HEAT][GAS_MARGIN + x]), lens->heat_offset), splat(0));

    return vmin(mul_q13(mul_q15(heat, q13_to_q15(opacity)), lens->gain), splat(to_q13(1.5f)));
}

INLINE q15_lanes smoke_opacity(const struct gas_row *row, int x)
{
    q13_lanes smoke = sub_or_zero(load(&row->of[SMOKE][GAS_MARGIN + x]), splat(to_q13(0.02f)));
    q15_lanes clear = Q15_MAX - add_sat(smoke, smoke);

    return Q15_MAX - mul_q15(square_q15(clear), clear);
}

/* The reaction itself gives a faint blue light, which shows where the gas is still too cool. */
INLINE q13_lanes blue_light(const struct gas_row *row, int x, const struct lens *lens)
{
    const int at = GAS_MARGIN + x;
    q13_lanes oxygen = sub_or_zero(lens->oxygen, load(&row->of[SPENT_OXYGEN][at]));
    q13_lanes drive = mul_q13(mul_q13(oxygen, load(&row->of[FUEL][at])), load(&row->of[HEAT][at]));

    return mul_q13(vmin(sub_or_zero(drive, splat(to_q13(0.02f))), splat(to_q13(0.075f))),
                   lens->blue);
}

/* The first layers are the shine of each sheet, and are indexed by enum sheet. */
enum { SMOKE_LAYER = SHEETS, BLUE_LAYER, LAYERS };

/* One row of gas shows these layers, which are all 0 outside `tiles`. */
struct seen_row {
    _Alignas(32) int16_t layers[LAYERS][GRID_WIDTH_MAX];
    tile_set tiles;
    tile_set tinted; /* These tiles have smoke or blue light. */
};

static void clear_row(struct seen_row *seen)
{
    for (; seen->tiles; seen->tiles = without_first_tile(seen->tiles))
        for (int layer = 0; layer < LAYERS; layer++)
            memset(&seen->layers[layer][first_tile(seen->tiles) * TILE_WIDTH], 0,
                   TILE_WIDTH * sizeof(int16_t));
    seen->tinted = 0;
}

/* Raises one layer to what the gas shows in `tiles`, and returns the tiles that show anything. */
INLINE tile_set see_layer(struct seen_row *seen, int layer, const struct gas_row *row,
                          tile_set tiles, const struct lens *lens)
{
    tile_set visible = 0;

    for (; tiles; tiles = without_first_tile(tiles)) {
        int tile = first_tile(tiles);
        lanes all = {0};

#pragma GCC unroll 2
        for (int i = 0, x = tile * TILE_WIDTH; i < TILE_WIDTH; i += LANES, x += LANES) {
            lanes value = layer == SMOKE_LAYER
                              ? vmax(smoke_opacity(row, x), load(&seen->layers[layer][x]))
                          : layer == BLUE_LAYER ? blue_light(row, x, lens)
                                                : shine(row, x, lens);

            store(&seen->layers[layer][x], value);
            all |= value;
        }
        visible |= (tile_set)any_lane(all) << tile;
    }
    return visible;
}

/* Soot takes time to form, and burns away towards the tips. Its height stands in for its age. */
static float sootiness(const struct sight *sight, int gas_row)
{
    const struct optics *optics = sight->optics;
    float risen = sight->root - (float)(gas_row * GAS_ROW_HEIGHT);
    float formed = optics->soot_rise > 0 ? smoothstep(0, optics->soot_rise, risen) : 1;

    return formed * (1 - optics->fading * smoothstep(0.15f, 1.2f, risen / sight->height));
}

static void see_row(struct seen_row *restrict seen, const struct sight *sight, int gas_row,
                    struct lens row_lens)
{
    const struct lens *lens = &row_lens;
    const struct gas_row *back = &sight->sheets[BACK_SHEET].rows[gas_row];
    const struct gas_row *front = &sight->sheets[FRONT_SHEET].rows[gas_row];

    row_lens.gain = mul_q15(row_lens.gain, splat(to_q15(sootiness(sight, gas_row))));
    clear_row(seen);
    seen->tinted = see_layer(seen, SMOKE_LAYER, back, back->tiles[GROUP_SMOKE], lens) |
                   see_layer(seen, SMOKE_LAYER, front, front->tiles[GROUP_SMOKE], lens);
    if (sight->optics->blue > 0)
        seen->tinted |= see_layer(seen, BLUE_LAYER, back, back->tiles[GROUP_FLAME], lens);
    seen->tiles = seen->tinted | see_layer(seen, BACK_SHEET, back, back->tiles[GROUP_FLAME], lens) |
                  see_layer(seen, FRONT_SHEET, front, front->tiles[GROUP_FLAME], lens);
}

/* A row of pixels lies a share `depth` of the way between two rows of gas. */
struct pixel_row {
    const struct seen_row *above, *below;
    q15_lanes depth;
    int y;
};

INLINE lanes layer_at(struct pixel_row row, int layer, int x)
{
    return lerp_lanes(load(&row.above->layers[layer][x]), load(&row.below->layers[layer][x]),
                      row.depth);
}

INLINE lanes compose(const struct sight *sight, struct pixel_row row, int x, bool tinted)
{
    const struct backdrop *backdrop = sight->backdrop;
    lanes dither = dither_at(x, row.y), material = load_bytes(&backdrop->material[row.y][x]);
    q13_lanes behind = load_bytes(&backdrop->level[row.y][x]) << 5;
    q15_lanes uncovered = Q15_MAX - load_bytes_as_q15(&backdrop->cover[row.y][x]);
    q15_lanes visible = Q15_MAX - load_bytes_as_q15(&backdrop->foreground[row.y][x]);
    q13_lanes back = mul_q15(layer_at(row, BACK_SHEET, x), uncovered),
              front = layer_at(row, FRONT_SHEET, x);
    q13_lanes flame =
        mul_q15(back + front - mul_q15(mul_q13(back, front), splat(to_q15(OVERLAP_LOSS))), visible);

    if (tinted) {
        q15_lanes opacity = mul_q15(mul_q15(layer_at(row, SMOKE_LAYER, x), visible),
                                    (uncovered >> 1) + to_q15(0.4f));
        q13_lanes light = load(&sight->light->edges[row.y / CELL][LIGHT_ON_FUEL][x]);
        q13_lanes smoke = mul_q15((light >> 3) + to_q13(0.13f), opacity);
        q13_lanes blue = mul_q15(mul_q15(layer_at(row, BLUE_LAYER, x), uncovered),
                                 Q15_MAX - q13_to_q15(add_sat(flame, flame)));
        q15_lanes threshold = (dither << 10) + to_q15(0.3f);

        behind -= mul_q15(behind, opacity);
        material = select_lanes(smoke > mul_q15(behind, threshold), splat(MATERIAL_ASH), material);
        behind += smoke;

        lanes is_blue = blue > mul_q15(add_sat(behind >> 2, flame), threshold);

        material = select_lanes(is_blue, splat(MATERIAL_ACCENT), material);
        behind = select_lanes(is_blue, (behind >> 2) + blue + flame, behind + (blue >> 1));
        flame &= ~is_blue;
    }

    /* A flame that is faint beside what is behind it leaves that its colour, and has no fringe. */
    lanes is_flame = flame > mul_q15(behind, (dither << 10) + to_q15(0.15f)) + to_q13(0.01f);
    q13_lanes level =
        add_sat(flame, mul_q15(behind, Q15_MAX - q13_to_q15(add_sat(flame, flame >> 1))));

    if (tinted)
        return entries_of(material & ~is_flame, level, dither);
    return select_lanes(is_flame,
                        shade_of(q13_to_q15(level), splat(16 * (FLAME_SHADES - 1)), dither),
                        load_bytes(&backdrop->entry[row.y][x]));
}

INLINE void compose_tiles(const struct sight *sight, struct pixel_row row, tile_set tiles,
                          bool tinted, uint8_t *restrict pixels)
{
    for (; tiles; tiles = without_first_tile(tiles)) {
        int left = first_tile(tiles) * TILE_WIDTH;

#pragma GCC unroll 2
        for (int x = left; x < left + TILE_WIDTH; x += LANES)
            store_bytes(&pixels[x], compose(sight, row, x, tinted));
    }
}

static void draw_row(const struct grid *grid, const struct sight *given, struct pixel_row row,
                     struct frame *frame)
{
    const struct sight sight = *given;
    tile_set tinted = row.above->tinted | row.below->tinted;

    memcpy(frame->pixels[row.y], sight.backdrop->entry[row.y], grid->width);
    compose_tiles(&sight, row, (row.above->tiles | row.below->tiles) & ~tinted, false,
                  frame->pixels[row.y]);
    compose_tiles(&sight, row, tinted, true, frame->pixels[row.y]);
}

static void draw(const struct grid *grid, const struct sight *sight, struct frame *frame)
{
    const struct lens lens = lens_of(sight);
    const int spacing = sight->sheets[0].spacing, pitch = spacing * GAS_ROW_HEIGHT;
    struct seen_row rows[2] = {0};
    const struct seen_row *above = &rows[0], *below = &rows[0];

    /* The first and the last row of gas also stand for what lies beyond them. */
    for (int gas_row = spacing - 1, turn = 0, y = 0; y < grid->height;
         gas_row += spacing, turn ^= 1) {
        int end = min_int(GAS_ROW_HEIGHT * gas_row + 1, grid->height);

        if (gas_row < grid->gas_rows) {
            see_row(&rows[turn], sight, gas_row, lens);
            below = &rows[turn];
        }
        for (int i = y - (GAS_ROW_HEIGHT * gas_row + 1 - pitch); y < end; y++, i++)
            draw_row(grid, sight, (struct pixel_row){above, below, depth_in_band(i, pitch), y},
                     frame);
        above = below;
    }
}

const struct flame_kernels SIMD_EXPORT(flame_kernels) = {draw};
