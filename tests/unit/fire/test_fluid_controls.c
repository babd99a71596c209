/* Each parameter moves a measured quantity the way that its name promises, in every scene. */
#include "tests/unit/support/support.h"

#include <stdlib.h>

#include "tests/unit/fire/fluid_rig.h"

enum { SCENES = COUNT(fluid_models), SETTLING_STEPS = 50 };

static struct rig burning[SCENES], rig;

static double blaze(void)
{
    return rig_blaze(&rig);
}

static double heat(void)
{
    return rig_total(&rig, HEAT);
}

static double fuel(void)
{
    return rig_total(&rig, FUEL);
}

static double smoke(void)
{
    return rig_total(&rig, SMOKE);
}

static double flame_width(void)
{
    return blob_of(&rig.fluid.gas, HEAT).width;
}

static double rightness(void)
{
    return blob_of(&rig.fluid.gas, HEAT).x;
}

static double sum_cells(const float *field)
{
    double total = 0;

    for (int y = 0; y < BANDS; y++)
        for (int x = 0; x < COLUMNS; x++)
            total += (double)field[cell(x, y)];
    return total;
}

static double burn_per_step(void)
{
    return sum_cells(rig.fluid.gas.burning);
}

static double rising(void)
{
    return -sum_cells(rig.fluid.air.v);
}

static double fastest_rise(void)
{
    float fastest = 0;

    for (int i = cell(0, 0); i < cell(0, BANDS); i++)
        fastest = max_float(fastest, -rig.fluid.air.v[i]);
    return (double)fastest;
}

/* Through the four edges. */
static double outflow(void)
{
    const struct air *air = &rig.fluid.air;
    float total = 0;

    for (int y = 0; y < ROWS; y++)
        total += air->u[cell(COLUMNS, y)] - air->u[cell(0, y)];
    for (int x = 0; x < COLUMNS; x++)
        total += air->v[cell(x, ROWS)] - air->v[cell(x, 0)];
    return (double)total;
}

/* How much the sideways flow changes from one band to the next. */
static double shear(void)
{
    const struct backtrack *back = &rig.fluid.gas.back_x;
    int total = 0;

    for (int edge = 0; edge < BANDS; edge++)
        for (int x = 0; x < FRAME_WIDTH; x += CELL)
            total += abs(back->pixels[edge + 1][x] - back->pixels[edge][x]);
    return total;
}

static double brightness(void)
{
    struct fire_controls controls = rig_controls(&rig);
    const struct frame *frame = rig_draw(&rig);
    struct palette palette;
    int total = 0;

    rig.model->build_palette(rig.model, &controls, NULL, &palette);
    for (int y = 0; y < FRAME_HEIGHT; y++)
        for (int x = 0; x < FRAME_WIDTH; x++)
            total += colour_luma(palette.colours[frame->pixels[y][x]]);
    return total;
}

static double sparks(void)
{
    int flying = 0;

    for (int i = 0; i < SPARKS_MAX; i++)
        flying += rig.fluid.sparks.all[i].heat > 0;
    return flying;
}

/* The quantity is larger, by a tenth at least, with the parameter at `more` than at `less`. */
static const struct effect {
    enum fluid_param param;
    float less, more;
    double (*quantity)(void);
} effects[] = {
    {PARAM_OXYGEN, 0.5f, 1.2f, blaze},
    {PARAM_FUEL, 1, 2.8f, blaze},
    {PARAM_COMBUSTIBILITY, 0.2f, 3, blaze},
    {PARAM_MAX_BURN_RATE, 0.01f, 0.2f, blaze},
    {PARAM_ENERGY_BARRIER, 0.8f, 0, blaze},
    {PARAM_LIGHT_GAIN, 0.5f, 1.5f, brightness},
    {PARAM_LIGHT_OFFSET, -0.5f, 0.5f, brightness},
    {PARAM_EXOTHERMICNESS, 1, 3, heat},
    {PARAM_DAMPING, 0.2f, 0.01f, fastest_rise},
    {PARAM_WARMING, 0.1f, 1, blaze},
    {PARAM_UPDRAUGHT, 0, 3, rising},
    {PARAM_DT, 0.5f, 1.5f, burn_per_step},
    {PARAM_RADIATION, 0.25f, 0, heat},
    {PARAM_CONVECTION, 0.05f, 0.4f, fastest_rise},
    {PARAM_FUEL_WIDTH, 20, 200, flame_width},
    {PARAM_FUEL_HEIGHT, 3, 30, fuel},
    {PARAM_EXPANSION, 0.2f, 1.5f, outflow},
    {PARAM_SMOKE, 0.5f, 4, smoke},
    {PARAM_EXPOSURE, 0.5f, 2, brightness},
    {PARAM_TURBULENCE, 0, 3, shear},
    {PARAM_WIND, -1, 1, rightness},
    {PARAM_EMBERS, 0, 200, sparks},
};

_Static_assert(COUNT(effects) == FLUID_PARAMS, "every parameter is tried");

static void light_all(void)
{
    for (int scene = 0; scene < SCENES; scene++) {
        burning[scene].quality = QUALITY_LOW;
        rig_start(&burning[scene], fluid_models[scene], true);
        rig_run(&burning[scene], 80);
    }
}

static double measure(int scene, enum fluid_param param, float value, double (*quantity)(void))
{
    rig = burning[scene];
    rig.values[param] = value;
    rig_run(&rig, quantity == brightness ? 0 : SETTLING_STEPS);
    return quantity();
}

START_TEST(a_parameter_does_what_its_name_says)
{
    const struct effect *effect = &effects[_i / SCENES];
    double less = measure(_i % SCENES, effect->param, effect->less, effect->quantity);
    double more = measure(_i % SCENES, effect->param, effect->more, effect->quantity);

    ck_assert_int_eq(effect->param, _i / SCENES);
    ck_assert_msg(more > 0 && more > 1.1 * less, "%s in scene %d: %g, then %g",
                  fluid_params[effect->param].name, _i % SCENES, less, more);
}
END_TEST

START_TEST(smoke_grows_as_oxygen_falls)
{
    double plenty = measure(_i, PARAM_OXYGEN, 1, smoke);
    double some = measure(_i, PARAM_OXYGEN, 0.75f, smoke);
    double little = measure(_i, PARAM_OXYGEN, 0.3f, smoke);

    ck_assert_double_gt(some, 2 * plenty + 1);
    ck_assert_double_gt(little, 2 * some);
}
END_TEST

START_TEST(no_oxygen_kills_the_flame)
{
    ck_assert_double_lt(measure(_i, PARAM_OXYGEN, 0, blaze), 0.001);
    rig_run(&rig, 100);
    ck_assert_double_lt(rig_total(&rig, SOOT), 0.01 * rig_total(&burning[_i], SOOT));
}
END_TEST

START_TEST(little_warming_smoulders)
{
    ck_assert_double_lt(measure(_i, PARAM_WARMING, 0.05f, blaze), 0.5 * rig_blaze(&burning[_i]));
    ck_assert_double_gt(smoke(), 2 * rig_total(&burning[_i], SMOKE) + 1);
}
END_TEST

START_TEST(the_defaults_are_in_range_and_the_help_fits_the_readout)
{
    const struct param *param = &fluid_params[_i];

    ck_assert_uint_le(strlen(param->help), 50);
    for (int scene = 0; scene < SCENES; scene++) {
        ck_assert(fluid_models[scene]->defaults[_i] >= param->min);
        ck_assert(fluid_models[scene]->defaults[_i] <= param->max);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_unchecked_fixture(tests, light_all, NULL);
    tcase_add_loop_test(tests, a_parameter_does_what_its_name_says, 0, FLUID_PARAMS * SCENES);
    ADD_TABLE_TEST(tests, smoke_grows_as_oxygen_falls, fluid_models);
    ADD_TABLE_TEST(tests, no_oxygen_kills_the_flame, fluid_models);
    ADD_TABLE_TEST(tests, little_warming_smoulders, fluid_models);
    ADD_TABLE_TEST(tests, the_defaults_are_in_range_and_the_help_fits_the_readout, fluid_params);
}
