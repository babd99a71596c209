/* Planck's law, the palette, and the drawing of the gas. */
#include "tests/unit/support/support.h"

#include "fire/fluid/render/black_body.h"
#include "tests/unit/fire/fluid_rig.h"

static struct rig rig;

static const double STEFAN_BOLTZMANN = 5.670374e-8;

/* Worked out apart from the code, from CODATA's radiation constants c1L and c2. */
static const struct {
    double metres, kelvin, radiance;
} known[] = {
    {700e-9, 1500, 7.93338e8},  {560e-9, 2000, 5.70092e9},  {470e-9, 2500, 2.49772e10},
    {500e-9, 5772, 2.62385e13}, {10000e-9, 300, 9.92403e6},
};

START_TEST(plancks_law_gives_known_values)
{
    ck_assert_double_eq_tol(
        black_body_radiance(known[_i].metres, known[_i].kelvin) / known[_i].radiance, 1, 1e-4);
}
END_TEST

/* CIE 15:2004 tabulates illuminant A, a black body at 2855.5 K, with 100 at 560 nm. */
START_TEST(plancks_law_gives_the_published_illuminant_a)
{
    double unit = black_body_radiance(560e-9, 2855.5) / 100;

    ck_assert_double_eq_tol(black_body_radiance(470e-9, 2855.5) / unit, 42.8693, 0.002);
    ck_assert_double_eq_tol(black_body_radiance(700e-9, 2855.5) / unit, 198.261, 0.01);
}
END_TEST

static const double kelvins[] = {1100, 2500, 5772};

START_TEST(plancks_law_has_wiens_peak_and_stefans_total)
{
    double kelvin = kelvins[_i], peak = 0, brightest = 0, total = 0;

    for (int i = 0; i < 8000; i++) {
        double metres = 1e-7 * exp(i / 1000.0), radiance = black_body_radiance(metres, kelvin);

        total += radiance * metres / 1000;
        if (radiance > brightest) {
            brightest = radiance;
            peak = metres;
        }
    }
    ck_assert_double_eq_tol(peak * kelvin / 2.897772e-3, 1, 0.001);
    ck_assert_double_eq_tol(M_PI * total / (STEFAN_BOLTZMANN * pow(kelvin, 4)), 1, 0.001);
}
END_TEST

static struct palette palette_of(const struct palette *ramp, enum fire_view view)
{
    struct fire_controls controls = {.values = hearth_model.defaults, .view = view};
    struct palette palette;

    memset(&palette, 0xff, sizeof palette);
    hearth_model.build_palette(&hearth_model, &controls, ramp, &palette);
    return palette;
}

START_TEST(every_palette_runs_from_black_to_white_in_six_bits)
{
    struct palette ramp;

    palette_stretch(&ramp, (struct colour[]){{20, 0, 9}, {0, 63, 0}}, 2, PALETTE_SIZE - 1);

    struct palette palette = palette_of(_i % 2 ? &ramp : NULL, _i / 2);

    ck_assert_mem_eq(&palette.colours[0], (&(struct colour){0, 0, 0}), sizeof(struct colour));
    ck_assert_mem_eq(&palette.colours[255], (&(struct colour){63, 63, 63}), sizeof(struct colour));
    for (const struct colour *c = palette.colours; c < palette.colours + PALETTE_SIZE; c++)
        ck_assert_int_le(c->red | c->green | c->blue, CHANNEL_MAX);
}
END_TEST

START_TEST(flames_go_from_red_through_yellow_to_white)
{
    struct palette palette = palette_of(NULL, VIEW_PICTURE);
    const struct colour *shades = palette.colours;

    for (int i = 1; i < FLAME_SHADES; i++) {
        ck_assert(shades[i].red >= shades[i].green && shades[i].green >= shades[i].blue);
        ck_assert_int_ge(colour_luma(shades[i]), colour_luma(shades[i - 1]));
    }
    ck_assert_int_gt(shades[FLAME_SHADES / 5].red, 3 * shades[FLAME_SHADES / 5].green);
    ck_assert_int_gt(shades[FLAME_SHADES / 2].green, 2 * shades[FLAME_SHADES / 2].blue);
    ck_assert_int_gt(shades[FLAME_SHADES - 1].blue, 55);
}
END_TEST

START_TEST(a_ramp_colours_the_flames_and_the_wood_but_not_the_smoke)
{
    struct palette ramp;

    palette_stretch(&ramp, (struct colour[]){{0, 0, 0}, {0, 63, 0}}, 2, PALETTE_SIZE - 1);

    struct palette palette = palette_of(&ramp, VIEW_PICTURE);
    struct colour wood = palette.colours[FIRST_PALE + PALE_SHADES / 2];
    struct colour smoke = palette.colours[FIRST_BLUE - PALE_SHADES / 2];

    for (int i = 0; i < FLAME_SHADES; i++) {
        ck_assert_int_eq(palette.colours[i].red | palette.colours[i].blue, 0);
        ck_assert_double_eq_tol(palette.colours[i].green, 63.0 * i / (FLAME_SHADES - 1), 1);
    }
    ck_assert_int_gt(wood.green, 2 * wood.red);
    ck_assert_double_eq_tol(smoke.green, smoke.red, 1.5);
}
END_TEST

static double value_of(enum species species, int x, int y)
{
    return (double)rig.fluid.gas.rows[y].of[species][GAS_MARGIN + x] / Q13_ONE;
}

static double shine_plainly(int x, int y)
{
    const struct look_recipe *look = &rig.fluid.recipe->look;
    double soot = value_of(SOOT, x, y), left = value_of(SOOT, x - 1, y),
           right = value_of(SOOT, x + 1, y);
    double steepness = fmax(soot, fmax(left, right)) - fmin(soot, fmin(left, right));
    double inside = 1 - pow(fmax(1 - soot / (double)look->edge_soot, 0), 2);
    double clear = pow(fmax(1 - soot / (double)look->body_soot, 0), 2);
    double sheet =
        (double)look->edge + (double)look->rim * clear * clear + (double)look->fold * steepness;

    return (double)rig.values[PARAM_LIGHT_GAIN] * value_of(HEAT, x, y) *
           fmin(sheet * inside + (double)look->body * (1 - clear), 1);
}

START_TEST(flames_are_drawn_as_their_formula_says)
{
    struct recipe recipe = *(const struct recipe *)bonfire_model.recipe;
    struct fire_model model = bonfire_model;
    double worst = 0, total = 0;

    recipe.look.breathing = 0;
    model.recipe = &recipe;
    rig_start_with(&rig, (struct fire_setup){&model, 1, true, _i ? simd_best_path() : SIMD_BASE,
                                             VGA_WIDTH, VGA_HEIGHT});
    rig.values[PARAM_EMBERS] = rig.values[PARAM_SMOKE] = 0;
    rig_run(&rig, 60);
    rig_draw(&rig);
    for (int y = 0; y < 96; y++) { /* above the wood */
        for (int x = 0; x < FRAME_WIDTH; x++) {
            double shade = fmin(shine_plainly(x, y), 1) * (FLAME_SHADES - 1);

            total += shade;
            worst = worse(worst, rig.frame.pixels[y][x] - shade);
        }
    }
    ck_assert_double_gt(total, 20000);
    ck_assert_double_lt(worst, 1.3); /* the dither moves a pixel by up to one shade */
}
END_TEST

START_TEST(the_views_show_the_fields)
{
    static const struct {
        enum species species;
        double base, scale;
    } shown[] = {
        [VIEW_HEAT] = {HEAT, 0, 0.5},
        [VIEW_OXYGEN] = {SPENT_OXYGEN, 1 / 1.5, -1 / 1.5},
        [VIEW_FUEL] = {FUEL, 0, 0.6},
    };
    double worst = 0;

    rig_start(&rig, &candle_model, true);
    rig_run(&rig, 30);
    rig.view = _i;
    rig_draw(&rig);
    for (int y = 0; y < FRAME_HEIGHT; y++) {
        for (int x = 0; x < FRAME_WIDTH; x++) {
            double level = shown[_i].base + shown[_i].scale * value_of(shown[_i].species, x, y);

            worst = worse(worst, rig.frame.pixels[y][x] - 254 * fmin(level, 1));
        }
    }
    rig.view = VIEW_PICTURE;
    ck_assert_double_gt(rig_total(&rig, shown[_i].species), 100);
    ck_assert_double_lt(worst, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, plancks_law_gives_known_values, known);
    tcase_add_test(tests, plancks_law_gives_the_published_illuminant_a);
    ADD_TABLE_TEST(tests, plancks_law_has_wiens_peak_and_stefans_total, kelvins);
    tcase_add_loop_test(tests, every_palette_runs_from_black_to_white_in_six_bits, 0,
                        2 * VIEW_COUNT);
    tcase_add_test(tests, flames_go_from_red_through_yellow_to_white);
    tcase_add_test(tests, a_ramp_colours_the_flames_and_the_wood_but_not_the_smoke);
    tcase_add_loop_test(tests, flames_are_drawn_as_their_formula_says, 0, 2);
    tcase_add_loop_test(tests, the_views_show_the_fields, VIEW_HEAT, VIEW_COUNT);
}
