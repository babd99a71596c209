/* The air, its projection, and the gas that it carries. */
#include "tests/unit/support/support.h"

#include "tests/unit/fire/fluid_rig.h"

static struct air air;
static struct gas gas;
static float nothing[CELLS], something[CELLS];

static void empty_all(void)
{
    memset(&air, 0, sizeof air);
    memset(&gas, 0, sizeof gas);
    memset(something, 0, sizeof something);
    gas.spacing = 1;
}

static void project(const float *swelling, float expansion, int cycles)
{
    SIMD_SELECT(pressure_kernels, simd_best_path())->project(&air, swelling, expansion, cycles);
}

static double outflow(const struct air *of, int x, int y)
{
    return (double)(of->u[cell(x + 1, y)] - of->u[cell(x, y)] + of->v[cell(x, y + 1)] -
                    of->v[cell(x, y)]);
}

static double divergence(const struct air *of)
{
    double squares = 0;

    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++)
            squares += outflow(of, x, y) * outflow(of, x, y);
    return sqrt(squares);
}

/* In cells; 0 is white noise. */
static const float wavelengths[] = {0, 5, 17, 60, 200};

START_TEST(the_projection_removes_95_percent_of_the_divergence)
{
    struct random random = {3};
    float pitch = wavelengths[_i] > 0 ? 6.283f / wavelengths[_i] : 0;

    for (int y = 0; y <= ROWS; y++) {
        for (int x = 0; x <= COLUMNS; x++) {
            air.u[cell(x, y)] = pitch > 0 ? sinf(pitch * x + 1) : random_unit(&random);
            air.v[cell(x, y)] = pitch > 0 ? cosf(pitch * (y + 0.3f * x)) : random_unit(&random);
        }
    }

    double before = divergence(&air);

    project(nothing, 0, 2);
    ck_assert_double_lt(divergence(&air), 0.05 * before);
}
END_TEST

/* Low quality has one cycle, and relies on the pressure of the step before. */
START_TEST(the_projection_keeps_up_with_a_burning_fire)
{
    static struct rig rig;
    struct fluid *fluid = &rig.fluid;

    rig.quality = _i;
    rig_start(&rig, &bonfire_model, true);
    rig.values[PARAM_EXPANSION] = 0;
    rig_run(&rig, 80);

    const struct air_kernels *kernels = SIMD_SELECT(air_kernels, simd_best_path());
    float dt = _i == QUALITY_HIGH ? 1 : 2;
    struct air_forces forces = {.lift = fluid->gas.lift,
                                .drag = fluid->scenery.drag,
                                .convection = dt * rig.values[PARAM_CONVECTION],
                                .dt = dt};

    air = fluid->air;
    kernels->apply_forces(&air, &forces);
    kernels->advect(&air, dt);
    rig_run(&rig, (int)dt);
    ck_assert_double_lt(divergence(&fluid->air), 0.05 * divergence(&air));
}
END_TEST

START_TEST(expansion_pushes_outward)
{
    something[cell(40, 28)] = 0.1f;
    project(something, 0.5f, 4);

    /* A twentieth more of 4x4 pixels leaves through sides that are 4 long. */
    ck_assert_double_eq_tol(outflow(&air, 40, 28), 0.05 * 16 / 4, 0.001);
    ck_assert(air.u[cell(46, 28)] > 0.003f);
    ck_assert(air.u[cell(35, 28)] < -0.003f);
    ck_assert(air.v[cell(40, 34)] > 0.003f);
    ck_assert(air.v[cell(40, 23)] < -0.003f);
}
END_TEST

static void add_blob(enum species species, float middle_x, float middle_y)
{
    for (int y = 0; y < FRAME_HEIGHT; y++) {
        for (int x = 0; x < FRAME_WIDTH; x++) {
            int16_t value = to_q13(expf(-(squared(x - middle_x) + squared(y - middle_y)) / 72));

            gas.rows[y].of[species][GAS_MARGIN + x] = value;
            if (value)
                gas.smoky[y / CELL] = gas.tiles[y / CELL] |= tile_bit(x / TILE_WIDTH);
        }
    }
}

static void advect_gas(enum simd_path path, const float *stream, float diffusion)
{
    const struct advect_kernels *kernels = SIMD_SELECT(advect_kernels, path);
    float strength[BANDS + 1];

    for (int edge = 0; edge <= BANDS; edge++)
        strength[edge] = 1;
    kernels->trace_back(&gas, &air, &(struct eddies){stream, strength, 0}, 1);
    for (int band = FIRST_ADVECTED; band < BANDS; band++)
        kernels->advect(&gas, band, diffusion);
}

static void blow(float u, float v)
{
    for (int i = 0; i < CELLS; i++) {
        air.u[i] = u;
        air.v[i] = v;
    }
}

static const struct {
    float u, v;
    int spacing;
} winds[] = {{1, 0, 1}, {0.3f, -2.6f, 1}, {-6.5f, 3.25f, 1}, {0.3f, -2.6f, 2}, {5.5f, -6.9f, 2}};

START_TEST(a_blob_moves_with_a_uniform_flow)
{
    gas_set_spacing(&gas, winds[_i].spacing);
    add_blob(SMOKE, 160, 110);
    blow(winds[_i].u, winds[_i].v);

    struct blob before = blob_of(&gas, SMOKE);

    for (int step = 0; step < 10; step++)
        advect_gas(simd_best_path(), nothing, 0);

    struct blob after = blob_of(&gas, SMOKE);

    ck_assert_double_eq_tol(after.x, 160 + 10 * (double)winds[_i].u, 0.05);
    ck_assert_double_eq_tol(after.y, 110 + 10 * (double)winds[_i].v, 0.05);
    ck_assert_double_eq_tol(after.total / before.total, 1, 0.005);
    ck_assert_double_eq_tol(after.width, 6, winds[_i].spacing == 1 ? 0.06 : 0.25);
    ck_assert(gas_is_sound(&gas));
}
END_TEST

START_TEST(diffusion_adds_twice_itself_to_the_variance)
{
    add_blob(HEAT, 160, 100);
    blow(0.4f, 0);
    for (int step = 0; step < 20; step++)
        advect_gas(simd_best_path(), nothing, 0.25f);
    ck_assert_double_eq_tol(pow(blob_of(&gas, HEAT).width, 2), 36 + 20 * 2 * 0.25, 1);
}
END_TEST

START_TEST(the_air_carries_its_own_velocity)
{
    double total = 0, moment = 0;

    blow(3, 0);
    for (int y = 0; y <= ROWS; y++)
        air.v[cell(20, y)] = 0.1f;
    for (int step = 0; step < 8; step++)
        SIMD_SELECT(air_kernels, simd_best_path())->advect(&air, 2);
    for (int x = 0; x < COLUMNS; x++) {
        total += (double)air.v[cell(x, 30)];
        moment += (double)air.v[cell(x, 30)] * x;
    }
    ck_assert_double_eq_tol(total, 0.1, 1e-4);
    ck_assert_double_eq_tol(moment / total, 20 + 8 * 2 * 3.0 / CELL, 0.01);
}
END_TEST

START_TEST(hot_gas_rises)
{
    const struct air_kernels *kernels = SIMD_SELECT(air_kernels, simd_best_path());
    struct air_forces forces = {.lift = gas.lift, .drag = nothing, .convection = 0.2f, .dt = 1};

    add_blob(HEAT, 159.5f, 150);
    for (int step = 0; step < 40; step++) {
        for (int band = 0; band < BANDS; band++)
            SIMD_SELECT(burn_kernels, simd_best_path())->burn(&gas, band, &(struct chemistry){0});
        kernels->apply_forces(&air, &forces);
        kernels->advect(&air, 1);
        project(nothing, 0, 2);
        advect_gas(simd_best_path(), nothing, 0);
    }
    ck_assert_double_lt(blob_of(&gas, HEAT).y, 135);
    ck_assert_double_eq_tol(blob_of(&gas, HEAT).x, 159.5, 0.5);
}
END_TEST

typedef double plane[FRAME_HEIGHT][FRAME_WIDTH];

/* Lagrange's polynomial through two or four samples, gathered one by one. */
static double interpolate(plane from, int x, int y, int dx, int dy, double back, bool cubic)
{
    int near = (int)floor(back);
    double total = 0;

    for (int i = near - cubic; i <= near + 1 + cubic; i++) {
        int column = x + i * dx, row = y + i * dy;
        double weight = 1;

        for (int j = near - cubic; j <= near + 1 + cubic; j++)
            weight *= j == i ? 1 : (back - j) / (i - j);
        if (column >= 0 && column < FRAME_WIDTH && row >= 0 && row < FRAME_HEIGHT)
            total += weight * from[row][column];
    }
    return fmax(total, 0);
}

static double back_at(const struct backtrack *back, int x, int y)
{
    int band = y / CELL;
    double upper = back->pixels[band][x], lower = back->pixels[band + 1][x];

    return (upper + (lower - upper) * (y % CELL + 0.5) / CELL) / (1 << PIXEL_SHIFT);
}

/* Scattered specks in wild eddies, so that tiles are skipped and offsets differ within them. */
START_TEST(carrying_matches_a_plain_gather)
{
    static plane before, between;
    static const struct noise_octave eddies = {.width = 12, .height = 12, .strength = 90};
    struct random random = {5};
    int spacing = 1 + _i / 2;
    double worst = 0;

    gas_set_spacing(&gas, spacing);
    for (int speck = 0; speck < 500; speck++) {
        int x = random_between(&random, 0, FRAME_WIDTH - 1),
            y = random_between(&random, 0, FRAME_HEIGHT - 1) | (spacing - 1);

        before[y][x] = gas.rows[y].of[SOOT][GAS_MARGIN + x] = to_q13(3 * random_unit(&random));
        gas.tiles[y / CELL] |= tile_bit(x / TILE_WIDTH);
    }
    SIMD_SELECT(noise_kernels, SIMD_BASE)->add_octave(something, &eddies, 1, 0, -1, BANDS);
    advect_gas(_i % 2 ? simd_best_path() : SIMD_BASE, something, 0);

    for (int y = spacing - 1; y < FRAME_HEIGHT; y += spacing)
        for (int x = 0; x < FRAME_WIDTH; x++)
            between[y][x] =
                interpolate(before, x, y, 1, 0, back_at(&gas.back_x, x, y), spacing == 1);
    for (int y = spacing - 1; y < FRAME_HEIGHT; y += spacing) {
        for (int x = 0; x < FRAME_WIDTH; x++) {
            double expected = interpolate(between, x, y, 0, spacing,
                                          back_at(&gas.back_y, x, y) / spacing, spacing == 1);

            worst = worse(worst, gas.rows[y].of[SOOT][GAS_MARGIN + x] - expected);
        }
    }
    ck_assert_double_gt(blob_of(&gas, SOOT).total, 300);
    ck_assert_double_lt(worst / Q13_ONE, 0.002);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, empty_all, NULL);
    ADD_TABLE_TEST(tests, the_projection_removes_95_percent_of_the_divergence, wavelengths);
    tcase_add_loop_test(tests, the_projection_keeps_up_with_a_burning_fire, QUALITY_HIGH,
                        QUALITY_LOW + 1);
    tcase_add_test(tests, expansion_pushes_outward);
    ADD_TABLE_TEST(tests, a_blob_moves_with_a_uniform_flow, winds);
    tcase_add_test(tests, diffusion_adds_twice_itself_to_the_variance);
    tcase_add_test(tests, the_air_carries_its_own_velocity);
    tcase_add_test(tests, hot_gas_rises);
    tcase_add_loop_test(tests, carrying_matches_a_plain_gather, 0, 4);
}
