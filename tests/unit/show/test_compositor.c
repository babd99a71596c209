#include "tests/unit/support/support.h"

#include <stdlib.h>
#include <string.h>

#include "show/compositor.h"
#include "show/scene_list.h"
#include "show/show.h"
#include "vga/geometry.h"

enum { WHITE, BLUE };

static const struct rect LEFT = {100, 20, 40, 30}, RIGHT = {180, 20, 40, 30};
static const struct fire_activity USUAL = {.burn_rate = 1, .embers = 1}, COLD = {0};
static const struct fire_model sharing_model = {.white_index = 255};
static const struct fire_model filling_model = {.fills_palette = true};

static struct compositor compositor;
static struct frame frame = {.width = VGA_WIDTH, .height = VGA_HEIGHT};
static struct palette palette;

static const struct overlay *block(struct rect area, uint8_t colour, uint8_t alpha)
{
    static struct overlay overlay;

    overlay = (struct overlay){
        .colours = {[WHITE] = {{63, 63, 63}, 0.5f}, [BLUE] = {{4, 8, 40}, 0}},
        .bounds = area,
        .bottom = area.y + area.height,
    };
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            overlay.pixels[y][x] = (struct overlay_pixel){colour, alpha};
    return &overlay;
}

/* The fire is one entry all over, and its palette runs from black to white. */
static void draw_over(const struct fire_model *model, uint8_t entry)
{
    memset(frame.pixels, entry, sizeof frame.pixels);
    palette_stretch(&palette, (struct colour[]){{0, 0, 0}, {63, 63, 63}}, 2,
                    model->fills_palette ? PALETTE_SIZE - 1 : OVERLAY_FIRST_ENTRY - 1);
    compositor_draw(&compositor, model, &frame, &palette);
}

static struct colour colour_in(struct rect area)
{
    return palette.colours[frame.pixels[area.y + area.height / 2][area.x + area.width / 2]];
}

static void run(float seconds, const struct fire_activity *activity)
{
    for (int step = 0; step < seconds * 60; step++)
        compositor_advance(&compositor, 1 / 60.0f, activity);
    draw_over(&sharing_model, 0);
}

static void start_with(const struct overlay *overlay)
{
    compositor_set_ramp(&compositor, &sharing_model, NULL);
    compositor_set(&compositor, overlay);
    run(0.01f, &USUAL);
}

START_TEST(the_sign_has_its_own_entries_and_leaves_the_rest_alone)
{
    int changed = 0;

    start_with(block(LEFT, BLUE, 255));
    draw_over(&sharing_model, 100);
    for (int y = 0; y < VGA_HEIGHT; y++)
        for (int x = 0; x < VGA_WIDTH; x++)
            changed += frame.pixels[y][x] != 100;
    ck_assert_int_eq(changed, LEFT.width * LEFT.height);
    ck_assert_int_eq(frame.pixels[LEFT.y][LEFT.x], 222 + BLUE);
    ck_assert_mem_eq(&palette.colours[222 + BLUE], (&(struct colour){4, 8, 39}), 3);
    ck_assert_int_eq(palette.colours[221].red, 63);
    ck_assert_int_eq(palette.colours[254].red, 63);
}
END_TEST

START_TEST(a_soft_edge_is_blended_with_the_fire_behind_it)
{
    struct overlay black = *block(LEFT, BLUE + 1, 85); /* A third of black. */

    start_with(&black);
    draw_over(&sharing_model, 221);
    ck_assert_int_eq(colour_in(LEFT).green, 42);
    draw_over(&sharing_model, 105); /* A grey of 30. */
    ck_assert_int_eq(colour_in(LEFT).green, 20);
}
END_TEST

START_TEST(the_fire_brightens_and_warms_it)
{
    start_with(block(LEFT, WHITE, 255));
    struct colour lit = colour_in(LEFT);
    run(1, &COLD);
    struct colour cold = colour_in(LEFT);

    ck_assert_int_ge(cold.green, 36);
    ck_assert_int_ge(lit.red, cold.red + 15);
    ck_assert_int_ge(lit.red - lit.blue, cold.red - cold.blue + 10);

    struct palette blue_ramp;
    palette_stretch(&blue_ramp, (struct colour[]){{0, 0, 0}, {0, 0, 63}}, 2, PALETTE_SIZE - 1);
    compositor_set_ramp(&compositor, &sharing_model, &blue_ramp);
    run(1, &USUAL);
    ck_assert_int_ge(colour_in(LEFT).blue, colour_in(LEFT).red + 15);
}
END_TEST

START_TEST(a_new_sign_cross_fades_and_no_sign_fades_out)
{
    start_with(block(LEFT, WHITE, 255));
    compositor_set(&compositor, block(RIGHT, WHITE, 255));
    run(0, &USUAL);
    ck_assert_int_ge(colour_luma(colour_in(LEFT)), 50);
    ck_assert_int_eq(colour_luma(colour_in(RIGHT)), 0);
    run(0.3f, &USUAL);
    ck_assert_int_le(abs(colour_luma(colour_in(LEFT)) - 27), 5);
    ck_assert_int_le(abs(colour_luma(colour_in(RIGHT)) - 27), 5);
    run(0.4f, &USUAL);
    ck_assert_int_eq(colour_luma(colour_in(LEFT)), 0);
    ck_assert_int_ge(colour_luma(colour_in(RIGHT)), 50);
    ck_assert_int_ge(compositor_headroom(&compositor), RIGHT.y + RIGHT.height);

    compositor_set(&compositor, NULL);
    ck_assert_int_eq(compositor_headroom(&compositor), 0);
    run(0.3f, &USUAL);
    ck_assert_int_le(abs(colour_luma(colour_in(RIGHT)) - 27), 5);
    run(0.4f, &USUAL);
    ck_assert_int_eq(colour_luma(colour_in(RIGHT)), 0);
}
END_TEST

START_TEST(it_drifts_a_pixel_at_a_time)
{
    struct rect last = {100, 20, 1, 1}, all = last;

    start_with(block(last, WHITE, 255));
    for (int look = 0; look < 200; look++) {
        compositor_advance(&compositor, 5, &USUAL);
        draw_over(&sharing_model, 0);

        const uint8_t *found = memchr(frame.pixels, 222 + WHITE, sizeof frame.pixels);
        int at = (int)(found - (const uint8_t *)frame.pixels);
        struct rect now = {at % FRAME_WIDTH_MAX, at / FRAME_WIDTH_MAX, 1, 1};
        ck_assert_int_le(max_int(abs(now.x - last.x), abs(now.y - last.y)), 1);
        all = rect_union(all, now);
        last = now;
    }
    ck_assert_int_eq(all.width, 17);
    ck_assert_int_eq(all.height, 7);
}
END_TEST

START_TEST(it_still_drifts_after_ten_years)
{
    static struct frame before;

    start_with(block(LEFT, WHITE, 255));
    compositor.age = 10 * 365 * 24 * 3600.0;
    run(1, &USUAL);
    before = frame;
    run(120, &USUAL);
    ck_assert_mem_ne(frame.pixels, before.pixels, sizeof frame.pixels);
}
END_TEST

START_TEST(a_ramp_of_256_entries_keeps_its_colours_under_a_sign)
{
    start_with(block(LEFT, BLUE, 255));
    for (int entry = 0; entry < PALETTE_SIZE; entry += 5) {
        draw_over(&filling_model, (uint8_t)entry);
        ck_assert_int_lt(frame.pixels[199][319], OVERLAY_FIRST_ENTRY);
        ck_assert_int_le(abs(colour_in(RIGHT).red - entry * 63 / 255), 1);
    }
}
END_TEST

/* The colours are compared, since a scene may be renumbered to make room for the sign's. */
static int light_in_rows(struct show *show, int top, int bottom)
{
    const struct picture *picture = show_draw(show, NULL, NULL);
    int sum = 0;

    for (int y = top; y < bottom; y++)
        for (int x = 0; x < VGA_WIDTH; x++)
            sum += picture->dac.entries[picture->frame.pixels[y][x]][0];
    return sum;
}

START_TEST(the_show_keeps_the_flames_below_the_sign)
{
    int upper[2], lower[2];

    for (int has_sign = 0; has_sign < 2; has_sign++) {
        struct show_setup setup = {.scene = _i, .seed = 1};

        tuning_reset(&setup.tuning);
        struct show *show = show_create(&setup);
        if (has_sign)
            show_set_sign(show, NULL, block((struct rect){20, 90, 1, 30}, BLUE, 255));
        for (int step = 0; step < 200; step++)
            show_step(show);
        upper[has_sign] = light_in_rows(show, 0, 120);
        lower[has_sign] = light_in_rows(show, 170, 200);
        show_destroy(show);
    }
    ck_assert_int_lt(upper[1], upper[0] / 2);
    ck_assert_int_gt(lower[1], lower[0] / 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_sign_has_its_own_entries_and_leaves_the_rest_alone);
    tcase_add_test(tests, a_soft_edge_is_blended_with_the_fire_behind_it);
    tcase_add_test(tests, the_fire_brightens_and_warms_it);
    tcase_add_test(tests, a_new_sign_cross_fades_and_no_sign_fades_out);
    tcase_add_test(tests, it_drifts_a_pixel_at_a_time);
    tcase_add_test(tests, it_still_drifts_after_ten_years);
    tcase_add_test(tests, a_ramp_of_256_entries_keeps_its_colours_under_a_sign);
    tcase_add_loop_test(tests, the_show_keeps_the_flames_below_the_sign, 3, SCENE_COUNT);
}
