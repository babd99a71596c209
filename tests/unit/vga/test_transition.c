#include "tests/unit/support/support.h"

#include "vga/transition.h"

START_TEST(a_blend_moves_each_channel_from_the_old_colour_to_the_new)
{
    static struct transition transition;
    static struct frame frame;

    transition_start_blend(&transition, &(struct palette){{{40, 0, 20}}});
    for (int quarter = 0; quarter <= 4; quarter++) {
        struct palette palette = {{{0, 60, 40}}};

        transition_apply(&transition, &frame, &palette);
        ck_assert_int_eq(palette.colours[0].red, 40 - 10 * quarter);
        ck_assert_int_eq(palette.colours[0].green, 15 * quarter);
        ck_assert_int_eq(palette.colours[0].blue, 20 + 5 * quarter);
        transition_advance(&transition, 0.1f);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_blend_moves_each_channel_from_the_old_colour_to_the_new);
}
