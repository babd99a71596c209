#include "tests/unit/support/support.h"

#include "show/burn_down.h"
#include "show/show.h"

START_TEST(it_sinks_at_once_goes_out_once_and_is_kindled_slowly)
{
    struct burn_down burn_down = {.wanted_depth = 0.5f};

    ck_assert_int_eq(burn_down_advance(&burn_down, 0.01f), BURN_DOWN_NOTHING);
    ck_assert(burn_down.depth == 0.5f);
    burn_down.wanted_depth = 1;
    ck_assert_int_eq(burn_down_advance(&burn_down, 0.01f), BURN_DOWN_EXTINGUISH);
    ck_assert_int_eq(burn_down_advance(&burn_down, 0.01f), BURN_DOWN_NOTHING);
    burn_down.wanted_depth = 0;
    ck_assert_int_eq(burn_down_advance(&burn_down, 1), BURN_DOWN_KINDLE);
    ck_assert(burn_down.depth == 0.75f);
    ck_assert_int_eq(burn_down_advance(&burn_down, 10), BURN_DOWN_NOTHING);
    ck_assert(burn_down.depth == 0);
}
END_TEST

START_TEST(every_scene_has_its_size_first_and_allows_0)
{
    ck_assert_str_eq(scenes[_i].model->params[0].name, "size");
    ck_assert(param_accepts(&scenes[_i].model->params[0], 0));
}
END_TEST

/* Runs for that long, and counts the bright pixels of the last picture. */
static int flames_after(struct show *show, int seconds)
{
    int count = 0;

    for (int step = 0; step < seconds * show_state(show)->steps_per_second; step++)
        show_step(show);

    const struct picture *picture = show_draw(show, NULL, NULL);
    for (int y = 0; y < picture->frame.height; y++) {
        for (int x = 0; x < picture->frame.width; x++)
            count += picture->dac.entries[picture->frame.pixels[y][x]][0] > DAC_FULL_LEVEL / 2;
    }
    return count;
}

START_TEST(the_show_goes_out_and_is_kindled_unless_it_was_to_be_unlit)
{
    struct show_setup setup = {.scene = 3, .seed = 1, .unlit = _i};

    tuning_reset(&setup.tuning);
    struct show *show = show_create(&setup);
    show_ignite(show);
    ck_assert_int_gt(flames_after(show, 2), 2000);
    show_set_fire_level(show, 0);
    ck_assert_int_eq(flames_after(show, 4), 0);
    ck_assert_mem_eq(&show_state(show)->setup.tuning, &setup.tuning, sizeof setup.tuning);
    show_set_fire_level(show, 1);
    ck_assert((flames_after(show, 5) > 2000) == !setup.unlit);
    show_destroy(show);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_sinks_at_once_goes_out_once_and_is_kindled_slowly);
    tcase_add_loop_test(tests, every_scene_has_its_size_first_and_allows_0, 0, SCENE_COUNT);
    tcase_add_loop_test(tests, the_show_goes_out_and_is_kindled_unless_it_was_to_be_unlit, 0, 2);
}
