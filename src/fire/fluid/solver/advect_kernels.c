/*
 * Semi-Lagrangian advection of the gas, one axis at a time and without gathers.
 *
 * The flow is smooth, so all pixels of a tile look back about equally far. Each offset that any
 * of them needs is loaded as a whole vector, and a pixel that does not need it gives it no weight.
 * The weights are worked out once for all species. Smoke, which is rare, is left out if it can be.
 */
#include "fire/fluid/grid/fixed_point.h"
#include "fire/fluid/solver/gas.h"

enum axis { SIDEWAYS, UPWARDS };

/* The samples that a tile reads, counted from the pixel that is written. */
struct offsets {
    int first, last;
};

INLINE int16_t distance(float pixels)
{
    const int limit = (TRAVEL_MAX << PIXEL_SHIFT) - 1;

    return truncated(pixels * (1 << PIXEL_SHIFT), -limit, limit);
}

static void trace_back(struct gas *restrict gas, const struct air *restrict air,
                       const struct eddies *eddies, float dt)
{
    const float *restrict stream = eddies->stream;

    for (int y = 0; y <= BANDS; y++) {
        float swirl = eddies->strength[y] / CELL, gustiness = eddies->gustiness;
        int above = y > 0 ? STRIDE : 0;
        int16_t back_x[CORNERS], back_y[CORNERS], gusts[CORNERS];

        for (int x = 0, i = cell(0, y); x < CORNERS; x++, i++) {
            /* The curl of the stream function, from its slopes along the two diagonals. */
            float falling = stream[i] - stream[i - STRIDE - 1];
            float rising = stream[i - STRIDE] - stream[i - 1];
            float eddy_u = swirl * (falling - rising), eddy_v = -swirl * (falling + rising);

            back_x[x] = distance(-0.5f * dt * (air->u[i - above] + air->u[i] + eddy_u));
            back_y[x] = distance(-0.5f * dt * (air->v[i - 1] + air->v[i] + eddy_v));
            gusts[x] = truncated(Q13_ONE * (1 - gustiness * eddy_v), 0, 3 * Q13_ONE);
        }
        interpolate_row(back_x, gas->back_x.pixels[y]);
        interpolate_row(back_y, gas->back_y.pixels[y]);
        interpolate_row(gusts, gas->gusts[y]);
    }
}

/* One of the two passes over a band. */
struct pass {
    enum axis axis;
    bool cubic;
    int spacing; /* of the rows */
    int stride;  /* pixels between the samples along the axis */
    lanes sixth_of_sharpness;
};

INLINE struct pass pass_of(enum axis axis, bool cubic, int spacing, float diffusion)
{
    int stride = axis == UPWARDS ? spacing : 1;
    float sixth_of_sharpness = 1.0f / 6 - diffusion / (float)(stride * stride);

    return (struct pass){axis, cubic, spacing, stride,
                         splat((int16_t)(Q15_ONE * sixth_of_sharpness))};
}

INLINE const int16_t *back_at(const struct gas *gas, struct pass pass, int edge, int x)
{
    return &(pass.axis == SIDEWAYS ? &gas->back_x : &gas->back_y)->pixels[edge][x];
}

/* Distances count in samples once they are shifted by this. */
INLINE int sample_shift(struct pass pass)
{
    return PIXEL_SHIFT + pass.stride - 1;
}

INLINE struct offsets offsets_in(const struct gas *gas, struct pass pass, int band, int left)
{
    lanes low = splat(INT16_MAX), high = splat(INT16_MIN);

    for (int x = 0; x < TILE_WIDTH; x += LANES) {
        lanes upper = load(back_at(gas, pass, band, left + x));
        lanes lower = load(back_at(gas, pass, band + 1, left + x));

        low = vmin(low, vmin(upper, lower));
        high = vmax(high, vmax(upper, lower));
    }
    return (struct offsets){(lowest_lane(low) >> sample_shift(pass)) - pass.cubic,
                            (-lowest_lane(-high) >> sample_shift(pass)) + 1 + pass.cubic};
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
    lanes short_of = INT16_MAX - past, sixth = splat(Q15_ONE / 6);

    if (!cubic)
        return (struct weights){.near = short_of, .far = past};

    lanes before =
        mul_q15(short_of, mul_q15(mul_q15(short_of, short_of), sixth) - sixth_of_sharpness);
    lanes after = mul_q15(past, mul_q15(mul_q15(past, past), sixth) - sixth_of_sharpness);

    return (struct weights){before, add_sat(short_of, after - before - before),
                            add_sat(past, before - after - after), after};
}

INLINE lanes weight_of(const struct weights *weights, lanes place, bool cubic)
{
    lanes weight = select_lanes(place == 0, weights->near, weights->far & (place == 1));

    if (cubic)
        weight = select_lanes(place == -1, weights->before,
                              select_lanes(place == 2, weights->after, weight));
    return weight;
}

INLINE struct gas_row *ring_row(struct gas *gas, int y)
{
    return &gas->ring[(unsigned)y % COUNT(gas->ring)];
}

INLINE lanes sample(struct gas *gas, struct pass pass, enum species s, int x, int y, int offset)
{
    if (pass.axis == SIDEWAYS)
        return load(&gas->rows[y].of[s][GAS_MARGIN + x] + offset);
    return load(&ring_row(gas, y + pass.stride * offset)->of[s][GAS_MARGIN + x]);
}

/* Returns all that it stored, ORed together. */
INLINE lanes advect_pixels(struct gas *gas, struct pass pass, int x, int y, lanes back,
                           struct offsets offsets, int species)
{
    int shift = sample_shift(pass), offset = offsets.first;
    lanes past = (back & splat((1 << shift) - 1)) << (15 - shift);
    struct weights weights = weigh(past, pass.cubic, pass.sixth_of_sharpness);
    lanes place = splat(offset) - (back >> shift);
    lanes weight = pass.cubic ? weights.before & (place == -1) : weights.near & (place == 0);
    lanes total[SPECIES] = {0}, stored = {0};
    struct gas_row *to = pass.axis == SIDEWAYS ? ring_row(gas, y) : &gas->rows[y];

    for (int s = 0; s < species; s++)
        total[s] = mul_q15(sample(gas, pass, s, x, y, offset), weight);
    do {
        offset++;
        place += 1;
        weight = weight_of(&weights, place, pass.cubic);
        for (int s = 0; s < species; s++)
            total[s] += mul_q15(sample(gas, pass, s, x, y, offset), weight);
    } while (offset != offsets.last);
    for (int s = 0; s < SPECIES; s++) {
        if (pass.cubic)
            total[s] = vmax(total[s], splat(0));
        store(&to->of[s][GAS_MARGIN + x], total[s]);
        stored |= total[s];
    }
    return stored;
}

/* Carries the first so many species, and returns whether any gas arrived. */
INLINE bool advect_tile(struct gas *gas, struct pass pass, int band, int left, int species)
{
    struct offsets offsets = offsets_in(gas, pass, band, left);
    lanes stored = {0};

    for (int x = 0; x < TILE_WIDTH; x += LANES) {
        lanes upper = load(back_at(gas, pass, band, left + x));
        lanes lower = load(back_at(gas, pass, band + 1, left + x));

#pragma GCC unroll 2
        for (int row = pass.spacing - 1; row < CELL; row += pass.spacing)
            stored |= advect_pixels(gas, pass, left + x, band * CELL + row,
                                    lerp_down_band(upper, lower, row), offsets, species);
    }
    return any(stored);
}

/* Returns the tiles in which gas arrived. */
INLINE tile_set advect_tiles(struct gas *gas, struct pass pass, int band, tile_set tiles,
                             tile_set smoky)
{
    tile_set reached = 0;

    for (; tiles; tiles = other_tiles(tiles)) {
        int tile = first_tile(tiles), left = tile * TILE_WIDTH;

        if (smoky & tile_bit(tile) ? advect_tile(gas, pass, band, left, SPECIES)
                                   : advect_tile(gas, pass, band, left, SMOKE))
            reached |= tile_bit(tile);
    }
    return reached;
}

INLINE void clear(struct gas_row rows[CELL], tile_set tiles, int spacing)
{
    for (; tiles; tiles = other_tiles(tiles))
        for (int row = spacing - 1; row < CELL; row += spacing)
            for (int s = 0; s < SPECIES; s++)
                memset(&rows[row].of[s][GAS_MARGIN + first_tile(tiles) * TILE_WIDTH], 0,
                       TILE_WIDTH * sizeof(int16_t));
}

INLINE tile_set widened(const tile_set tiles[BANDS], int band)
{
    tile_set own = band >= 0 && band < BANDS ? tiles[band] : 0;

    return (own << 1 | own | own >> 1) & ALL_TILES;
}

INLINE void advect_sideways(struct gas *gas, struct pass pass, int band)
{
    unsigned slot = (unsigned)band % RING_BANDS;
    tile_set near = widened(gas->tiles, band);

    clear(ring_row(gas, band * CELL), gas->ring_tiles[slot] & ~near, pass.spacing);
    gas->ring_smoky[slot] = widened(gas->smoky, band);
    gas->ring_tiles[slot] = advect_tiles(gas, pass, band, near, gas->ring_smoky[slot]);
}

INLINE void advect_upwards(struct gas *gas, struct pass pass, int band)
{
    tile_set near = 0, smoky = 0;

    for (int source = band - REACH; source <= band + REACH; source++) {
        near |= gas->ring_tiles[(unsigned)source % RING_BANDS];
        smoky |= gas->ring_smoky[(unsigned)source % RING_BANDS];
    }
    clear(&gas->rows[band * CELL], gas->tiles[band] & ~near, pass.spacing);
    gas->tiles[band] = advect_tiles(gas, pass, band, near, smoky);
    gas->smoky[band] = gas->tiles[band] & smoky;
}

INLINE void advect_with(struct gas *gas, int band, bool cubic, int spacing, float diffusion)
{
    advect_sideways(gas, pass_of(SIDEWAYS, cubic, spacing, diffusion), band + REACH);
    if (band >= 0)
        advect_upwards(gas, pass_of(UPWARDS, cubic, spacing, diffusion), band);
}

/* Half the rows are for a slow machine, which also does without the cubic if it can. */
static void advect_band(struct gas *gas, int band, float diffusion)
{
    if (gas->spacing == 1)
        advect_with(gas, band, true, 1, diffusion);
    else if (diffusion > 0)
        advect_with(gas, band, true, 2, diffusion);
    else
        advect_with(gas, band, false, 2, 0);
}

const struct advect_kernels SIMD_EXPORT(advect_kernels) = {trace_back, advect_band};
