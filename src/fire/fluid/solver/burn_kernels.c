/*
 * Hugo Elias's combustion, for each sample of gas.
 *
 * A flat fire would soon choke, so fresh air also arrives from the dimension that is not
 * simulated. It comes in gusts, which burn holes through the fuel and so tear the tips off the
 * flames. A flame ends where its fuel is used up.
 */
#include "fire/fluid/solver/burn.h"

struct reactants {
    q13_lanes heat, fuel, oxygen;
};

/* These sums run down the columns of a band, and are scaled so that the rows of all sheets fit. */
struct column_sums {
    _Alignas(32) q13 heat[GRID_WIDTH_MAX];
    q13 burn_rate[GRID_WIDTH_MAX];
};

enum { SUM_SHIFT = 3 };

_Static_assert(1 << SUM_SHIFT == SHEETS * GAS_ROWS_PER_BAND, "the sums are means");

INLINE void add_to_sum(q13 *sum, q13_lanes value)
{
    store(sum, add_sat(load(sum), value >> SUM_SHIFT));
}

INLINE struct reactants load_reactants(const struct gas_row *row, int x, const struct chemistry *c)
{
    return (struct reactants){
        .heat = load(&row->of[HEAT][GAS_MARGIN + x]),
        .fuel = load(&row->of[FUEL][GAS_MARGIN + x]),
        .oxygen = sub_or_zero(splat(c->oxygen), load(&row->of[SPENT_OXYGEN][GAS_MARGIN + x])),
    };
}

INLINE q13_lanes lose(q13_lanes value, q15_lanes share, q13_lanes floor)
{
    return sub_or_zero(value - mul_q15(value, share), floor);
}

/* Returns the burn rate. It is limited first, so that no heat comes from what is not there. */
INLINE q13_lanes react(struct reactants *m, const struct chemistry *c)
{
    q13_lanes drive =
        sub_or_zero(mul_q13(mul_q13(m->oxygen, m->fuel), m->heat), splat(c->energy_barrier));
    q13_lanes limit = vmin(splat(c->max_burn_rate), vmin(m->fuel, m->oxygen));
    q13_lanes rate = vmin(mul_q13(drive, splat(c->combustibility)), limit);

    m->fuel -= rate;
    m->oxygen -= rate;

    return rate;
}

/* Radiation takes at most a quarter of the heat in a step, so that hotter gas stays hotter. */
INLINE q15_lanes heat_loss(q13_lanes heat, const struct chemistry *c)
{
    q15_lanes radiated = mul_q13(mul_q13(mul_q13(splat(c->radiation), heat), heat), heat);

    return add_sat(vmin(radiated, splat(Q15_ONE / 4)), splat(c->cooling));
}

/* Returns all that it stored, ORed together. */
INLINE lanes burn_vector(struct gas_row *row, int x, q13_lanes gust, const struct chemistry *c,
                         struct column_sums *sums)
{
    struct reactants m = load_reactants(row, x, c);
    q13_lanes rate = react(&m, c);
    q15_lanes mixing = mul_q13(
        add_sat(splat(c->mixing), q13_to_q15(mul_q13(m.fuel, splat(c->fuel_mixing)))), gust);
    q15_lanes thinning =
        add_sat(splat(c->fuel_loss), q13_to_q15(mul_q13(rate, splat(c->expansion))));
    q13_lanes floor =
        select_lanes(m.fuel < to_q13(INVISIBLE_FUEL), splat(c->exhaust_floor), splat(c->floor));

    /* Half the new heat comes after the cooling, so that a long step is as hot as a short one. */
    q13_lanes half_released = mul_q13(rate, splat(c->exothermicness)) >> 1;
    q13_lanes midway = add_sat(m.heat, half_released);
    q13_lanes heat =
        vmin(add_sat(lose(midway, heat_loss(midway, c), floor), half_released), splat(GAS_MAX));
    q13_lanes fuel = vmin(lose(m.fuel, thinning, floor), splat(GAS_MAX));
    q13_lanes spent_oxygen = lose(splat(c->oxygen) - m.oxygen, mixing, floor);

    store(&row->of[HEAT][GAS_MARGIN + x], heat);
    store(&row->of[FUEL][GAS_MARGIN + x], fuel);
    store(&row->of[SPENT_OXYGEN][GAS_MARGIN + x], spent_oxygen);
    add_to_sum(&sums->heat[x], heat);
    add_to_sum(&sums->burn_rate[x], rate);
    return heat | fuel | spent_oxygen;
}

/* Fuel that lacks oxygen turns to smoke where it is not hot. Smoke burns in hot, fresh air. */
INLINE lanes smoke_vector(struct gas_row *row, int x, q13_lanes gust, const struct chemistry *c,
                          struct column_sums *sums)
{
    struct reactants m = load_reactants(row, x, c);
    q13_lanes starved_fuel = mul_q15(m.fuel, Q15_MAX - q13_to_q15(m.oxygen));
    q15_lanes coldness = Q15_MAX - add_sat(m.heat, m.heat); /* Coldness is 1 - heat / 2. */
    q13_lanes formed = mul_q15(mul_q15(starved_fuel, coldness), mul_q13(splat(c->smoking), gust));
    q15_lanes burnt = q13_to_q15(mul_q13(mul_q13(m.oxygen, m.heat), splat(c->smoke_burning)));
    q13_lanes smoke = add_sat(load(&row->of[SMOKE][GAS_MARGIN + x]), formed);

    smoke = lose(smoke, add_sat(burnt, splat(c->smoke_loss)), splat(c->smoke_floor));
    store(&row->of[SMOKE][GAS_MARGIN + x], vmin(smoke, splat(GAS_MAX)));
    add_to_sum(&sums->heat[x], sub_or_zero(smoke >> 1, m.heat));
    return smoke;
}

/* Returns those of the tiles that still hold any of the group. */
INLINE tile_set burn_tiles(struct gas_row *row, enum species_group group, tile_set tiles,
                           const struct noise_row *gusts, const struct chemistry *c,
                           struct column_sums *sums)
{
    tile_set remaining = 0;

    for (; tiles; tiles = without_first_tile(tiles)) {
        int tile = first_tile(tiles);
        lanes stored = {0};

#pragma GCC unroll 2
        for (int i = 0, x = tile * TILE_WIDTH; i < TILE_WIDTH; i += LANES, x += LANES) {
            q13_lanes gust = noise_factor(gusts, x);

            stored |= group == GROUP_FLAME ? burn_vector(row, x, gust, c, sums)
                                           : smoke_vector(row, x, gust, c, sums);
        }
        remaining |= (tile_set)any_lane(stored) << tile;
    }
    return remaining;
}

static void average_cells(float *restrict cells, const q13 *restrict columns, int spacing)
{
    int16_t halves[2 * COLUMNS_MAX];

    for (int i = 0; i < 2 * COLUMNS_MAX; i++)
        halves[i] = (int16_t)((columns[4 * i] >> 3) + (columns[4 * i + 1] >> 3) +
                              (columns[4 * i + 2] >> 3) + (columns[4 * i + 3] >> 3));
    for (int x = 0; x < COLUMNS_MAX; x++)
        cells[x] = (int16_t)(halves[2 * x] + halves[2 * x + 1]) * ((float)spacing / Q13_ONE);
}

static void burn(struct gas sheets[restrict SHEETS], int band, const struct chemistry *chemistry,
                 const struct noise_view gusts[SHEETS], struct gas_means *restrict means)
{
    const struct chemistry c = *chemistry;
    const int spacing = sheets[0].spacing, first_row = band * GAS_ROWS_PER_BAND;
    struct column_sums sums = {0};

    for (int sheet = 0; sheet < SHEETS; sheet++) {
        for (int y = first_row + spacing - 1; y < first_row + GAS_ROWS_PER_BAND; y += spacing) {
            struct gas_row *row = &sheets[sheet].rows[y];
            tile_set *tiles = row->tiles;

            if (!tiles[GROUP_FLAME] && !tiles[GROUP_SMOKE])
                continue;

            struct noise_row gust_row = noise_row_of(&gusts[sheet], NOISE_BLOBS, y, c.gustiness);

            tiles[GROUP_FLAME] =
                burn_tiles(row, GROUP_FLAME, tiles[GROUP_FLAME], &gust_row, &c, &sums);
            if (c.smoking)
                tiles[GROUP_SMOKE] |= tiles[GROUP_FLAME];
            tiles[GROUP_SMOKE] =
                burn_tiles(row, GROUP_SMOKE, tiles[GROUP_SMOKE], &gust_row, &c, &sums);
        }
    }
    average_cells(&means->heat[cell(0, band)], sums.heat, spacing);
    average_cells(&means->burn_rate[cell(0, band)], sums.burn_rate, spacing);
}

const struct burn_kernels SIMD_EXPORT(burn_kernels) = {burn};
