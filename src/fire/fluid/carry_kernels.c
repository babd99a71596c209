/*
 * Semi-Lagrangian advection of the gas, one axis at a time and without gathers.
 *
 * The flow is smooth, so all pixels of a tile look back about equally far. Each offset that any
 * of them needs is loaded as a whole vector, and a pixel that does not need it gives it no weight.
 * The weights are worked out once for all five species.
 */
#include "fire/fluid/gas.h"
#include "fire/fluid/lanes.h"

enum axis { SIDEWAYS, UPWARDS };

/* The whole pixels that a tile looks back, rounded down. */
struct offsets {
    int low, high;
};

INLINE int16_t distance(float pixels)
{
    const float limit = (TRAVEL_MAX << PIXEL_SHIFT) - 1;

    return (int16_t)(int32_t)clamp_float(pixels * (1 << PIXEL_SHIFT), -limit, limit);
}

static void trace_back(struct gas *restrict gas, const struct air *restrict air,
                       const struct eddies *eddies, float dt)
{
    const float *restrict stream = eddies->stream;

    for (int y = 0; y <= BANDS; y++) {
        float swirl = eddies->strength[y] / CELL;
        int above = y > 0 ? STRIDE : 0;
        int16_t gusts[COLUMNS + 4];

        for (int x = 0, i = cell(0, y); x < COLUMNS + 4; x++, i++) {
            float falling = stream[i] - stream[i - STRIDE - 1];
            float rising = stream[i - STRIDE] - stream[i - 1];
            float u = air->u[i - above] + air->u[i] + swirl * (falling - rising);
            float v = air->v[i - 1] + air->v[i] - swirl * (falling + rising);

            gas->back_x.corners[y][x] = distance(-0.5f * dt * u);
            gas->back_y.corners[y][x] = distance(-0.5f * dt * v);
            gusts[x] = (int16_t)(int32_t)(ONE * clamp_float(1 + eddies->gustiness * swirl *
                                                                    (falling + rising),
                                                            0, 3));
        }
        widen(gusts, gas->gusts[y]);
        widen(gas->back_x.corners[y], gas->back_x.pixels[y]);
        widen(gas->back_y.corners[y], gas->back_y.pixels[y]);
    }
}

INLINE struct offsets offsets_in(const struct backtrack *back, int band, int left)
{
    lanes low = every(INT16_MAX), high = every(INT16_MIN);

    for (int x = left; x < left + TILE_WIDTH; x += LANES) {
        lanes upper = load(&back->pixels[band][x]), lower = load(&back->pixels[band + 1][x]);

        low = least(low, least(upper, lower));
        high = most(high, most(upper, lower));
    }
    return (struct offsets){lowest_lane(low) >> PIXEL_SHIFT, -lowest_lane(-high) >> PIXEL_SHIFT};
}

/* Of the pixels at -1, 0, 1 and 2, for a point `past` pixel 0. */
struct weights {
    lanes before, near, far, after;
};

/*
 * A straight line, bent by the curvature at either end. With a sharpness of 1 that is Lagrange's
 * cubic; less adds diffusion for free, and 0 is the B-spline.
 */
INLINE struct weights weigh(lanes past, bool cubic, lanes sixth_of_sharpness)
{
    lanes short_of = INT16_MAX - past, sixth = every(WHOLE / 6);

    if (!cubic)
        return (struct weights){.near = short_of, .far = past};

    lanes before =
        portion(short_of, portion(portion(short_of, short_of), sixth) - sixth_of_sharpness);
    lanes after = portion(past, portion(portion(past, past), sixth) - sixth_of_sharpness);

    return (struct weights){before, sum(short_of, after - before - before),
                            sum(past, before - after - after), after};
}

INLINE lanes weight_of(const struct weights *weights, lanes place, bool cubic)
{
    lanes weight = choose(place == 0, weights->near, weights->far & (place == 1));

    if (cubic)
        weight = choose(place == -1, weights->before, choose(place == 2, weights->after, weight));
    return weight;
}

INLINE struct gas_row *ring_row(struct gas *gas, int y)
{
    return &gas->ring[(unsigned)y % COUNT(gas->ring)];
}

INLINE const int16_t *source(struct gas *gas, enum axis axis, int x, int y, int offset)
{
    return axis == SIDEWAYS ? &gas->rows[y].of[0][GAS_MARGIN + x + offset]
                            : &ring_row(gas, y + offset)->of[0][GAS_MARGIN + x];
}

/* Returns all that it stored, ORed together. */
INLINE lanes carry_pixels(struct gas *gas, enum axis axis, int x, int y, lanes back,
                          struct offsets offsets, bool cubic, lanes sixth_of_sharpness)
{
    lanes past = (back & ((1 << PIXEL_SHIFT) - 1)) << (15 - PIXEL_SHIFT);
    struct weights weights = weigh(past, cubic, sixth_of_sharpness);
    int offset = offsets.low - cubic;
    lanes place = every(offset) - (back >> PIXEL_SHIFT);
    lanes weight = (cubic ? weights.before : weights.near) & (place == every(-cubic));
    lanes total[SPECIES], stored = {0};
    struct gas_row *to = axis == SIDEWAYS ? ring_row(gas, y) : &gas->rows[y];

    for (int s = 0; s < SPECIES; s++)
        total[s] = portion(load(source(gas, axis, x, y, offset) + s * GAS_STRIDE), weight);
    do {
        offset++;
        place += 1;
        weight = weight_of(&weights, place, cubic);
        for (int s = 0; s < SPECIES; s++)
            total[s] += portion(load(source(gas, axis, x, y, offset) + s * GAS_STRIDE), weight);
    } while (offset <= offsets.high + cubic);
    for (int s = 0; s < SPECIES; s++) {
        if (cubic)
            total[s] = most(total[s], every(0));
        store(&to->of[s][GAS_MARGIN + x], total[s]);
        stored |= total[s];
    }
    return stored;
}

INLINE lanes carry_tile(struct gas *gas, enum axis axis, int band, int left, struct offsets offsets,
                        bool cubic, lanes sixth_of_sharpness)
{
    const struct backtrack *back = axis == SIDEWAYS ? &gas->back_x : &gas->back_y;
    lanes stored = {0};

    for (int x = left; x < left + TILE_WIDTH; x += LANES) {
        lanes upper = load(&back->pixels[band][x]), lower = load(&back->pixels[band + 1][x]);

        for (int row = 0; row < CELL; row++)
            stored |= carry_pixels(gas, axis, x, band * CELL + row, down_band(upper, lower, row),
                                   offsets, cubic, sixth_of_sharpness);
    }
    return stored;
}

INLINE lanes carry_tile_as(struct gas *gas, enum axis axis, int band, int left,
                           struct offsets offsets, const struct carrying *how)
{
    if (!how->cubic)
        return carry_tile(gas, axis, band, left, offsets, false, every(0));
    return carry_tile(gas, axis, band, left, offsets, true,
                      every((int16_t)(WHOLE * (1.0f / 6 - how->diffusion))));
}

static void clear(struct gas_row rows[CELL], tile_set tiles)
{
    for (; tiles; tiles = other_tiles(tiles))
        for (int row = 0; row < CELL; row++)
            for (int s = 0; s < SPECIES; s++)
                memset(&rows[row].of[s][GAS_MARGIN + first_tile(tiles) * TILE_WIDTH], 0,
                       TILE_WIDTH * sizeof(int16_t));
}

static void sideways(struct gas *gas, int band, const struct carrying *how)
{
    tile_set *in_ring = &gas->ring_tiles[(unsigned)band % RING_BANDS];
    tile_set full = band >= 0 && band < BANDS ? gas->tiles[band] : 0;
    tile_set reached = (full << 1 | full | full >> 1) & ALL_TILES;

    clear(ring_row(gas, band * CELL), *in_ring & ~reached);
    *in_ring = 0;
    for (; reached; reached = other_tiles(reached)) {
        int tile = first_tile(reached), left = tile * TILE_WIDTH;
        struct offsets offsets = offsets_in(&gas->back_x, band, left);

        if (any(carry_tile_as(gas, SIDEWAYS, band, left, offsets, how)))
            *in_ring |= (tile_set)1 << tile;
    }
}

/* The tiles of the ring that hold gas anywhere from row `top` to row `bottom`. */
static tile_set ring_tiles(const struct gas *gas, int top, int bottom)
{
    tile_set tiles = 0;

    for (int band = top >> 2; band <= bottom >> 2; band++)
        tiles |= gas->ring_tiles[(unsigned)band % RING_BANDS];
    return tiles;
}

static void upwards(struct gas *gas, int band, const struct carrying *how)
{
    int top = band * CELL, bottom = top + CELL - 1;
    tile_set near = ring_tiles(gas, top - REACH * CELL, bottom + REACH * CELL), reached = 0;

    for (; near; near = other_tiles(near)) {
        int tile = first_tile(near), left = tile * TILE_WIDTH;
        struct offsets offsets = offsets_in(&gas->back_y, band, left);
        tile_set sources =
            ring_tiles(gas, top + offsets.low - how->cubic, bottom + offsets.high + 1 + how->cubic);

        if (sources >> tile & 1) {
            carry_tile_as(gas, UPWARDS, band, left, offsets, how);
            reached |= (tile_set)1 << tile;
        }
    }
    clear(&gas->rows[top], gas->tiles[band] & ~reached);
    gas->tiles[band] = reached;
}

const struct carry_kernels SIMD_EXPORT(carry_kernels) = {trace_back, sideways, upwards};
