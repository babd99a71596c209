/* The burn step, by hand and against its formulas in floating point, on every vector path. */
#include "tests/unit/support/support.h"

#include <math.h>
#include <string.h>

#include "base/random.h"
#include "fire/fluid/solver/burn.h"

enum { ROWS = GAS_ROWS_PER_BAND };

static struct gas sheets[SHEETS];
static struct gas_means means;
static struct noise_texture noise;

/* Every gust is one more than `gust` times the gustiness. */
static void burn_with_gust(enum simd_path path, const struct chemistry *chemistry, float gust)
{
    const struct noise_view view = {&noise, {{.weight = 1}}};

    for (int row = 0; row < ROWS; row++)
        for (int x = 0; x < VGA_WIDTH; x++)
            noise.samples[NOISE_BLOBS][row][x] = to_q13(gust);
    SIMD_SELECT(burn_kernels, path)
        ->burn(sheets, 0, chemistry, (struct noise_view[]){view, view}, &means);
}

static void burn(enum simd_path path, const struct chemistry *chemistry)
{
    burn_with_gust(path, chemistry, 0);
}

static void fill_band(void)
{
    struct grid grid = grid_for_frame(VGA_WIDTH, VGA_HEIGHT);

    for (int sheet = 0; sheet < SHEETS; sheet++)
        gas_clear(&grid, &sheets[sheet]);
    for (int row = 0; row < ROWS; row++)
        for (int group = 0; group < SPECIES_GROUPS; group++)
            sheets[FRONT_SHEET].rows[row].tiles[group] = grid.all_tiles;
}

static q13 *at(enum species species, int x, int y)
{
    return &sheets[FRONT_SHEET].rows[y].of[species][GAS_MARGIN + x];
}

static double value_of(enum species species, int x, int y)
{
    return (double)*at(species, x, y) / Q13_ONE;
}

/* These rates assume a barrier of 0.1, a combustibility of 0.5 and an exothermicness of 2. */
static const struct {
    float oxygen, fuel, heat, max_rate;
    double rate;
} worked[] = {
    {1, 0.5f, 0.6f, 0.4f, 0.1},    /* The rate is (0.3 - 0.1) * 0.5. */
    {0.5f, 1, 1, 0.4f, 0.2},       /* The rate is (0.5 - 0.1) * 0.5. */
    {1, 1, 1, 0.25f, 0.25},        /* The limit cuts a rate of 0.45. */
    {1, 0.3f, 0.3f, 0.4f, 0},      /* A drive of 0.09 is below the barrier. */
    {1, 1, 0, 0.4f, 0},            /* The gas is cold. */
    {0, 1, 1, 0.4f, 0},            /* There is no oxygen. */
    {1, 0, 1, 0.4f, 0},            /* There is no fuel. */
    {0.1f, 2.5f, 2, 0.4f, 0.1},    /* The oxygen runs out before a rate of 0.2. */
    {1.5f, 0.2f, 2.2f, 0.4f, 0.2}, /* The fuel runs out before a rate of 0.28. */
};

START_TEST(burning_matches_cases_worked_by_hand)
{
    struct chemistry chemistry = {
        .oxygen = to_q13(worked[_i].oxygen),
        .energy_barrier = to_q13(0.1f),
        .combustibility = to_q13(0.5f),
        .max_burn_rate = to_q13(worked[_i].max_rate),
        .exothermicness = to_q13(2),
    };
    double rate = worked[_i].rate;

    fill_band();
    *at(FUEL, 5, 1) = to_q13(worked[_i].fuel);
    *at(HEAT, 5, 1) = to_q13(worked[_i].heat);
    burn(simd_best_path(), &chemistry);
    ck_assert_double_eq_tol(value_of(FUEL, 5, 1), (double)worked[_i].fuel - rate, 0.002);
    ck_assert_double_eq_tol(value_of(SPENT_OXYGEN, 5, 1), rate, 0.002);
    ck_assert_double_eq_tol(value_of(HEAT, 5, 1), (double)worked[_i].heat + 2 * rate, 0.004);
    ck_assert_double_eq_tol((double)means.burn_rate[cell(0, 0)] * SHEETS * ROWS * CELL, rate, 0.01);
}
END_TEST

static void fill_at_random(float highest)
{
    struct random random = {7};

    fill_band();
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < VGA_WIDTH; x++)
            for (int s = 0; s < SPECIES; s++)
                *at(s, x, y) = to_q13((s == SPENT_OXYGEN ? 1 : highest) * random_unit(&random));
}

START_TEST(no_more_burns_than_there_is)
{
    static struct gas before;
    struct chemistry greedy = {.oxygen = Q13_ONE,
                               .combustibility = INT16_MAX,
                               .max_burn_rate = INT16_MAX,
                               .exothermicness = Q13_ONE};

    if (!require_simd_path(_i))
        return;
    fill_at_random(1.5f);
    before = sheets[FRONT_SHEET];
    burn(_i, &greedy);
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < VGA_WIDTH; x++) {
            int burnt = before.rows[y].of[FUEL][GAS_MARGIN + x] - *at(FUEL, x, y);

            ck_assert(*at(FUEL, x, y) >= 0 && *at(SPENT_OXYGEN, x, y) <= Q13_ONE);
            ck_assert_int_eq(
                *at(SPENT_OXYGEN, x, y) - before.rows[y].of[SPENT_OXYGEN][GAS_MARGIN + x], burnt);
            ck_assert_int_le(*at(HEAT, x, y) - before.rows[y].of[HEAT][GAS_MARGIN + x], burnt + 2);
        }
    }
}
END_TEST

START_TEST(cooling_follows_the_fourth_power)
{
    static const double heats[] = {0.5, 1, 1.5, 2};
    static const double losses[] = {0.00125, 0.02, 0.10125, 0.32};

    fill_band();
    *at(HEAT, 0, 0) = to_q13((float)heats[_i]);
    burn(simd_best_path(), &(struct chemistry){.radiation = to_q15(0.02f)});
    ck_assert_double_eq_tol(heats[_i] - value_of(HEAT, 0, 0), losses[_i],
                            0.01 * losses[_i] + 0.0001);
}
END_TEST

START_TEST(the_fiercest_radiation_leaves_hotter_gas_hotter)
{
    fill_band();
    for (int x = 0; x < VGA_WIDTH; x++)
        *at(HEAT, x, 0) = (int16_t)(GAS_MAX * (x + 1) / VGA_WIDTH);
    burn(simd_best_path(), &(struct chemistry){.radiation = to_q15(0.6f)});
    ck_assert_int_gt(*at(HEAT, 0, 0), 0);
    for (int x = 1; x < VGA_WIDTH; x++)
        ck_assert_int_ge(*at(HEAT, x, 0), *at(HEAT, x - 1, 0));
}
END_TEST

static double lose(double value, double share, double floor)
{
    return fmax(value * (1 - fmin(share, 1)) - floor, 0);
}

/* Burns one sample in floating point, with the constants of the test below. */
static void burn_plainly(double of[SPECIES])
{
    const double gust = 1 + 0.5 * 0.8;
    double oxygen = 1 - of[SPENT_OXYGEN];
    double rate =
        fmin(2 * fmax(oxygen * of[FUEL] * of[HEAT] - 0.05, 0), fmin(0.2, fmin(of[FUEL], oxygen)));
    double fuel = of[FUEL] - rate, heat = of[HEAT] + 0.75 * rate;
    double floor = fuel < 0.05 ? 0.03 : 0.004;

    of[HEAT] = lose(heat, 0.03 * pow(heat, 3) + 0.04, floor) + 0.75 * rate;
    of[FUEL] = lose(fuel, 0.01 + 0.5 * rate, floor);
    of[SPENT_OXYGEN] = lose(1 - oxygen + rate, gust * (0.03 + 0.06 * fuel), floor);

    double formed = gust * 0.1 * of[FUEL] * of[SPENT_OXYGEN] * fmax(1 - of[HEAT] / 2, 0);

    of[SMOKE] = lose(of[SMOKE] + formed, 0.02 + 0.2 * (1 - of[SPENT_OXYGEN]) * of[HEAT], 0.001);
}

START_TEST(the_whole_step_matches_its_formulas)
{
    static struct gas before;
    struct chemistry chemistry = {
        .oxygen = Q13_ONE,
        .energy_barrier = to_q13(0.05f),
        .combustibility = to_q13(2),
        .max_burn_rate = to_q13(0.2f),
        .exothermicness = to_q13(1.5f),
        .expansion = to_q13(0.5f),
        .radiation = to_q15(0.03f),
        .cooling = to_q15(0.04f),
        .mixing = to_q15(0.03f),
        .fuel_mixing = to_q13(0.06f),
        .fuel_loss = to_q15(0.01f),
        .floor = to_q13(0.004f),
        .exhaust_floor = to_q13(0.03f),
        .smoking = to_q15(0.1f),
        .smoke_loss = to_q15(0.02f),
        .smoke_burning = to_q13(0.2f),
        .smoke_floor = to_q13(0.001f),
        .gustiness = 0.5f,
    };

    if (!require_simd_path(_i))
        return;
    fill_at_random(1.4f);
    before = sheets[FRONT_SHEET];
    burn_with_gust(_i, &chemistry, 0.8f);
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < VGA_WIDTH; x++) {
            double expected[SPECIES];

            for (int s = 0; s < SPECIES; s++)
                expected[s] = (double)before.rows[y].of[s][GAS_MARGIN + x] / Q13_ONE;
            burn_plainly(expected);
            for (int s = 0; s < SPECIES; s++)
                ck_assert_double_eq_tol(value_of(s, x, y), expected[s], 0.004);
        }
    }
}
END_TEST

START_TEST(only_tiles_with_gas_stay_listed)
{
    const tile_set *tiles = sheets[FRONT_SHEET].rows[2].tiles;

    if (!require_simd_path(_i))
        return;
    fill_band();
    *at(FUEL, 17, 2) = *at(SMOKE, 63, 2) = *at(HEAT, 319, 2) = Q13_ONE;
    burn(_i, &(struct chemistry){.oxygen = Q13_ONE});
    ck_assert_uint_eq(tiles[GROUP_FLAME], tile_bit(1) | tile_bit(19));
    ck_assert_uint_eq(tiles[GROUP_SMOKE], tile_bit(3));
    ck_assert_uint_eq(sheets[FRONT_SHEET].rows[1].tiles[GROUP_FLAME], 0);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, burning_matches_cases_worked_by_hand, worked);
    tcase_add_loop_test(tests, no_more_burns_than_there_is, 0, 2);
    tcase_add_loop_test(tests, cooling_follows_the_fourth_power, 0, 4);
    tcase_add_test(tests, the_fiercest_radiation_leaves_hotter_gas_hotter);
    tcase_add_loop_test(tests, the_whole_step_matches_its_formulas, 0, 2);
    tcase_add_loop_test(tests, only_tiles_with_gas_stay_listed, 0, 2);
}
