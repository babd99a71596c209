/* The chemistry: fuel + oxygen -> heat, with soot that shines and smoke that does not. */
#include "fire/fluid/grid/fixed_point.h"
#include "fire/fluid/solver/gas.h"

struct mixture {
    lanes heat, fuel, oxygen, soot, smoke;
};

INLINE void raise_to(int16_t *gas, lanes floor)
{
    store(gas, vmax(load(gas), floor));
}

INLINE void feed_pixels(struct gas_row *row, int x, lanes vent, const struct vapour *vapour)
{
    lanes opening = q13_to_q15(vent), fuel = mul_q15(load(&vapour->fuel[x]), opening);
    lanes core = q13_to_q15(q13_to_q15(sub_or_zero(vent, splat(vapour->core))));

    raise_to(&row->of[FUEL][GAS_MARGIN + x], fuel);
    raise_to(&row->of[SPENT_OXYGEN][GAS_MARGIN + x],
             mul_q15(fuel, splat(vapour->oxygen_displaced)));
    raise_to(&row->of[HEAT][GAS_MARGIN + x],
             mul_q15(load(&vapour->heat[x]), add_sat(opening, opening)));
    raise_to(&row->of[SMOKE][GAS_MARGIN + x], mul_q15(load(&vapour->smoke[x]), core));
}

static void feed(struct gas *restrict gas, int band, const struct layer *restrict vents,
                 const struct vapour *restrict vapour)
{
    int spacing = gas->spacing;

    gas->tiles[band] |= vents->tiles[band];
    for (tile_set tiles = vents->tiles[band]; tiles; tiles = other_tiles(tiles)) {
        int left = first_tile(tiles) * TILE_WIDTH;

        for (int x = left; x < left + TILE_WIDTH; x += LANES)
            for (int y = band * CELL + spacing - 1; y < (band + 1) * CELL; y += spacing)
                feed_pixels(&gas->rows[y], x, load(&vents->at[y][x]), vapour);
    }
}

/* Returns the rate, which is limited first, so that no heat comes from what is not there. */
INLINE lanes react(struct mixture *m, const struct chemistry *c)
{
    lanes drive = sub_or_zero(mul_q13(mul_q13(m->oxygen, m->fuel), m->heat), splat(c->barrier));
    lanes limit = vmin(splat(c->max_rate), vmin(m->fuel, m->oxygen));
    lanes rate = vmin(mul_q13(drive, splat(c->combustibility)), limit);

    m->fuel -= rate;
    m->oxygen -= rate;
    m->heat = vmin(add_sat(m->heat, mul_q13(rate, splat(c->exothermicness))), splat(GAS_MAX));
    return rate;
}

INLINE lanes lose(lanes value, lanes part, int16_t trace)
{
    return sub_or_zero(value - mul_q15(value, part), splat(trace));
}

/* Fuel that lacks oxygen turns to soot where it is hot, and to smoke where it is not. */
INLINE void char_fuel(struct mixture *m, lanes gust, const struct chemistry *c)
{
    lanes lack = INT16_MAX - q13_to_q15(m->oxygen);
    lanes starved = mul_q15(vmin(m->fuel, splat(c->sooting_fuel)), lack);
    lanes cold = INT16_MAX - add_sat(m->heat, m->heat); /* 1 - heat / 2 */
    lanes scorching = mul_q13(m->oxygen, m->heat);

    m->soot = add_sat(m->soot, mul_q13(mul_q15(starved, splat(c->sooting)), m->heat));
    m->soot =
        lose(m->soot,
             add_sat(q13_to_q15(mul_q13(scorching, splat(c->soot_burning))), splat(c->soot_loss)),
             c->trace);
    m->smoke = add_sat(m->smoke, mul_q15(mul_q15(starved, cold), mul_q13(gust, splat(c->smoking))));
    m->smoke =
        lose(m->smoke, add_sat(mul_q15(scorching, splat(c->smoke_burning)), splat(c->smoke_loss)),
             c->smoke_trace);
}

/* The loss, radiation * heat^4, is held to a quarter of the heat: hotter gas then stays hotter. */
INLINE void cool(struct mixture *m, const struct chemistry *c)
{
    lanes radiated = mul_q13(mul_q13(mul_q13(m->heat, splat(c->radiation)), m->heat), m->heat);

    m->heat = lose(m->heat, vmin(radiated, splat(Q15_ONE / 4)) + splat(c->cooling), c->trace);
}

/* Fresh air comes from the dimension that is not simulated, and expansion thins the fuel. */
INLINE lanes mix_with_air(struct mixture *m, lanes rate, lanes gust, const struct chemistry *c)
{
    lanes airing =
        mul_q13(gust, add_sat(splat(c->airing), mul_q15(m->fuel, splat(c->fuel_airing))));
    lanes thinning = add_sat(splat(c->fuel_loss), q13_to_q15(mul_q13(rate, splat(c->expansion))));

    m->fuel = lose(m->fuel, thinning, c->trace);
    return lose(splat(c->oxygen) - m->oxygen, airing, c->trace);
}

struct totals {
    lanes lift, rate;          /* quarters, summed down a band */
    lanes unseen, soot, smoke; /* zero only if they all are */
};

INLINE void burn_pixels(struct gas_row *row, int i, lanes gust, const struct chemistry *c,
                        struct totals *totals)
{
    struct mixture m = {
        .heat = load(&row->of[HEAT][i]),
        .fuel = load(&row->of[FUEL][i]),
        .oxygen = sub_or_zero(splat(c->oxygen), load(&row->of[SPENT_OXYGEN][i])),
        .soot = load(&row->of[SOOT][i]),
        .smoke = load(&row->of[SMOKE][i]),
    };
    lanes rate = react(&m, c);

    char_fuel(&m, gust, c);
    cool(&m, c);

    lanes spent = mix_with_air(&m, rate, gust, c);

    store(&row->of[HEAT][i], m.heat);
    store(&row->of[FUEL][i], vmin(m.fuel, splat(GAS_MAX)));
    store(&row->of[SPENT_OXYGEN][i], spent);
    store(&row->of[SOOT][i], vmin(m.soot, splat(GAS_MAX)));
    store(&row->of[SMOKE][i], vmin(m.smoke, splat(GAS_MAX)));
    totals->lift += vmax(m.heat, m.smoke >> 1) >> 2; /* smoke is warm too */
    totals->rate += rate >> 2;
    totals->unseen |= m.heat | m.fuel | spent;
    totals->soot |= m.soot;
    totals->smoke |= m.smoke;
}

static void average_cells(float *restrict cells, const int16_t *restrict columns, int spacing)
{
    for (int x = 0; x < COLUMNS; x++) {
        const int16_t *four = &columns[CELL * x];
        int16_t mean = (int16_t)((four[0] >> 2) + (four[1] >> 2) + (four[2] >> 2) + (four[3] >> 2));

        cells[x] = mean * ((float)spacing / Q13_ONE);
    }
}

INLINE void burn_with(struct gas *gas, int band, const struct chemistry *chemistry, int spacing)
{
    const struct chemistry c = *chemistry;
    int16_t lift[FRAME_WIDTH] = {0}, rate[FRAME_WIDTH] = {0};
    tile_set full = 0, sooty = 0, smoky = 0;

    for (tile_set tiles = gas->tiles[band]; tiles; tiles = other_tiles(tiles)) {
        int tile = first_tile(tiles);
        struct totals totals = {0};

        for (int x = tile * TILE_WIDTH; x < (tile + 1) * TILE_WIDTH; x += LANES) {
            lanes upper = load(&gas->gusts[band][x]), lower = load(&gas->gusts[band + 1][x]);

            totals.lift = totals.rate = splat(0);
#pragma GCC unroll 4
            for (int row = spacing - 1; row < CELL; row += spacing)
                burn_pixels(&gas->rows[band * CELL + row], GAS_MARGIN + x,
                            lerp_down_band(upper, lower, row), &c, &totals);
            store(&lift[x], totals.lift);
            store(&rate[x], totals.rate);
        }
        full |= any(totals.unseen | totals.soot | totals.smoke) ? tile_bit(tile) : 0;
        sooty |= any(totals.soot) ? tile_bit(tile) : 0;
        smoky |= any(totals.smoke) ? tile_bit(tile) : 0;
    }
    gas->tiles[band] = full;
    gas->sooty[band] = sooty;
    gas->smoky[band] = smoky;
    average_cells(&gas->lift[cell(0, band)], lift, spacing);
    average_cells(&gas->burning[cell(0, band)], rate, spacing);
}

static void burn(struct gas *gas, int band, const struct chemistry *chemistry)
{
    if (gas->spacing == 1)
        burn_with(gas, band, chemistry, 1);
    else
        burn_with(gas, band, chemistry, 2);
}

const struct burn_kernels SIMD_EXPORT(burn_kernels) = {feed, burn};
