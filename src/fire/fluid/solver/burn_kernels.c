/* The chemistry: fuel + oxygen -> heat, with soot that shines and smoke that does not. */
#include "fire/fluid/grid/fixed_point.h"
#include "fire/fluid/solver/gas.h"

struct mixture {
    lanes heat, fuel, oxygen, soot, smoke;
};

INLINE void raise_to(int16_t *gas, lanes floor)
{
    store(gas, most(load(gas), floor));
}

INLINE void feed_pixels(struct gas_row *row, int x, lanes vent, const struct vapour *vapour)
{
    lanes opening = saturated(vent), fuel = portion(load(&vapour->fuel[x]), opening);
    lanes core = saturated(saturated(excess(vent, every(vapour->core))));

    raise_to(&row->of[FUEL][GAS_MARGIN + x], fuel);
    raise_to(&row->of[SPENT_OXYGEN][GAS_MARGIN + x], portion(fuel, every(vapour->choking)));
    raise_to(&row->of[HEAT][GAS_MARGIN + x],
             portion(load(&vapour->heat[x]), sum(opening, opening)));
    raise_to(&row->of[SMOKE][GAS_MARGIN + x], portion(load(&vapour->smoke[x]), core));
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
    lanes drive = excess(product(product(m->oxygen, m->fuel), m->heat), every(c->barrier));
    lanes limit = least(every(c->max_rate), least(m->fuel, m->oxygen));
    lanes rate = least(product(drive, every(c->combustibility)), limit);

    m->fuel -= rate;
    m->oxygen -= rate;
    m->heat = least(sum(m->heat, product(rate, every(c->exothermicness))), every(GAS_MAX));
    return rate;
}

INLINE lanes lose(lanes value, lanes part, int16_t trace)
{
    return excess(value - portion(value, part), every(trace));
}

/* Fuel that lacks oxygen turns to soot where it is hot, and to smoke where it is not. */
INLINE void char_fuel(struct mixture *m, lanes gust, const struct chemistry *c)
{
    lanes lack = INT16_MAX - saturated(m->oxygen);
    lanes starved = portion(least(m->fuel, every(c->sooting_fuel)), lack);
    lanes cold = INT16_MAX - sum(m->heat, m->heat); /* 1 - heat / 2 */
    lanes scorching = product(m->oxygen, m->heat);

    m->soot = sum(m->soot, product(portion(starved, every(c->sooting)), m->heat));
    m->soot = lose(m->soot,
                   sum(saturated(product(scorching, every(c->soot_burning))), every(c->soot_loss)),
                   c->trace);
    m->smoke = sum(m->smoke, portion(portion(starved, cold), product(gust, every(c->smoking))));
    m->smoke =
        lose(m->smoke, sum(portion(scorching, every(c->smoke_burning)), every(c->smoke_loss)),
             c->smoke_trace);
}

/* The loss, radiation * heat^4, is held to a quarter of the heat: hotter gas then stays hotter. */
INLINE void cool(struct mixture *m, const struct chemistry *c)
{
    lanes radiated = product(product(product(m->heat, every(c->radiation)), m->heat), m->heat);

    m->heat = lose(m->heat, least(radiated, every(WHOLE / 4)) + every(c->cooling), c->trace);
}

/* Fresh air comes from the dimension that is not simulated, and expansion thins the fuel. */
INLINE lanes mix_with_air(struct mixture *m, lanes rate, lanes gust, const struct chemistry *c)
{
    lanes airing = product(gust, sum(every(c->airing), portion(m->fuel, every(c->fuel_airing))));
    lanes thinning = sum(every(c->fuel_loss), saturated(product(rate, every(c->expansion))));

    m->fuel = lose(m->fuel, thinning, c->trace);
    return lose(every(c->oxygen) - m->oxygen, airing, c->trace);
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
        .oxygen = excess(every(c->oxygen), load(&row->of[SPENT_OXYGEN][i])),
        .soot = load(&row->of[SOOT][i]),
        .smoke = load(&row->of[SMOKE][i]),
    };
    lanes rate = react(&m, c);

    char_fuel(&m, gust, c);
    cool(&m, c);

    lanes spent = mix_with_air(&m, rate, gust, c);

    store(&row->of[HEAT][i], m.heat);
    store(&row->of[FUEL][i], least(m.fuel, every(GAS_MAX)));
    store(&row->of[SPENT_OXYGEN][i], spent);
    store(&row->of[SOOT][i], least(m.soot, every(GAS_MAX)));
    store(&row->of[SMOKE][i], least(m.smoke, every(GAS_MAX)));
    totals->lift += most(m.heat, m.smoke >> 1) >> 2; /* smoke is warm too */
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

        cells[x] = mean * ((float)spacing / ONE);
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

            totals.lift = totals.rate = every(0);
#pragma GCC unroll 4
            for (int row = spacing - 1; row < CELL; row += spacing)
                burn_pixels(&gas->rows[band * CELL + row], GAS_MARGIN + x,
                            down_band(upper, lower, row), &c, &totals);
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
