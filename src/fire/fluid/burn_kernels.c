/* The chemistry: fuel + oxygen -> heat, with soot that shines and smoke that does not. */
#include "fire/fluid/gas.h"
#include "fire/fluid/lanes.h"

struct mixture {
    lanes heat, fuel, oxygen, soot, smoke;
};

INLINE void raise_to(int16_t *gas, lanes floor)
{
    store(gas, most(load(gas), floor));
}

static void feed(struct gas *gas, int band, const struct layer *vents, const struct vapour *vapour)
{
    lanes choking = every(vapour->choking);

    gas->tiles[band] |= vents->tiles[band];
    for (tile_set tiles = vents->tiles[band]; tiles; tiles = other_tiles(tiles)) {
        int left = first_tile(tiles) * TILE_WIDTH;

        for (int x = left; x < left + TILE_WIDTH; x += LANES) {
            lanes fuel = load(&vapour->fuel[x]), heat = load(&vapour->heat[x]);
            lanes smoke = load(&vapour->smoke[x]);

            for (int y = band * CELL; y < (band + 1) * CELL; y++) {
                struct gas_row *row = &gas->rows[y];
                lanes opening = saturated(load(&vents->at[y][x]));
                lanes inner = portion(opening, opening), core = portion(inner, inner);
                lanes given = portion(fuel, opening);

                raise_to(&row->of[FUEL][GAS_MARGIN + x], given);
                raise_to(&row->of[SPENT_OXYGEN][GAS_MARGIN + x], portion(given, choking));
                raise_to(&row->of[HEAT][GAS_MARGIN + x], portion(heat, sum(opening, opening)));
                raise_to(&row->of[SMOKE][GAS_MARGIN + x], portion(smoke, portion(core, core)));
            }
        }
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

INLINE lanes lose(lanes value, lanes part, const struct chemistry *c)
{
    return excess(value - portion(value, part), every(c->trace));
}

/* Fuel that lacks oxygen turns to soot where it is hot, and to smoke where it is not. */
INLINE void char_fuel(struct mixture *m, lanes gust, const struct chemistry *c)
{
    lanes lack = INT16_MAX - saturated(m->oxygen);
    lanes starved = portion(least(m->fuel, every(c->sooting_fuel)), lack);
    lanes cold = INT16_MAX - saturated(m->heat);
    lanes scorching = product(m->oxygen, m->heat);

    m->soot = sum(m->soot, product(portion(starved, every(c->sooting)), m->heat));
    m->soot =
        lose(m->soot,
             sum(saturated(product(scorching, every(c->soot_burning))), every(c->soot_loss)), c);
    m->smoke = sum(m->smoke, portion(portion(starved, cold), product(gust, every(c->smoking))));
    m->smoke =
        lose(m->smoke, sum(portion(scorching, every(c->smoke_burning)), every(c->smoke_loss)), c);
}

/* The loss, radiation * heat^4, is held to a quarter of the heat: hotter gas then stays hotter. */
INLINE void cool(struct mixture *m, const struct chemistry *c)
{
    lanes radiated = product(product(product(m->heat, every(c->radiation)), m->heat), m->heat);

    m->heat = lose(m->heat, least(radiated, every(WHOLE / 4)) + every(c->cooling), c);
}

/* Fresh air comes from the dimension that is not simulated, and expansion thins the fuel. */
INLINE lanes mix_with_air(struct mixture *m, lanes rate, lanes gust, const struct chemistry *c)
{
    lanes airing = product(gust, sum(every(c->airing), portion(m->fuel, every(c->fuel_airing))));
    lanes thinning = sum(every(c->fuel_loss), saturated(product(rate, every(c->expansion))));

    m->fuel = lose(m->fuel, thinning, c);
    return lose(every(c->oxygen) - m->oxygen, airing, c);
}

struct totals {
    lanes lift, rate, remains;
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
    totals->remains |= m.heat | m.fuel | spent | m.soot | m.smoke;
}

static void average_cells(float *restrict cells, const int16_t *restrict columns)
{
    for (int x = 0; x < COLUMNS; x++) {
        const int16_t *four = &columns[CELL * x];

        cells[x] = (float)(four[0] + four[1] + four[2] + four[3]) * (1.0f / (CELL * ONE));
    }
}

static void burn(struct gas *gas, int band, const struct chemistry *chemistry)
{
    const struct chemistry c = *chemistry;
    int16_t lift[FRAME_WIDTH] = {0}, rate[FRAME_WIDTH] = {0};

    for (tile_set tiles = gas->tiles[band]; tiles; tiles = other_tiles(tiles)) {
        int tile = first_tile(tiles);
        lanes remains = {0};

        for (int x = tile * TILE_WIDTH; x < (tile + 1) * TILE_WIDTH; x += LANES) {
            struct totals totals = {.remains = remains};

            for (int row = 0; row < CELL; row++)
                burn_pixels(
                    &gas->rows[band * CELL + row], GAS_MARGIN + x,
                    down_band(load(&gas->gusts[band][x]), load(&gas->gusts[band + 1][x]), row), &c,
                    &totals);
            store(&lift[x], totals.lift);
            store(&rate[x], totals.rate);
            remains = totals.remains;
        }
        if (!any(remains))
            gas->tiles[band] &= ~((tile_set)1 << tile);
    }
    average_cells(&gas->lift[cell(0, band)], lift);
    average_cells(&gas->burning[cell(0, band)], rate);
}

const struct burn_kernels SIMD_EXPORT(burn_kernels) = {feed, burn};
