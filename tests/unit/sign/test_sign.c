/* Words and the clock. These need DejaVu Sans Bold (fonts-dejavu-core). */
#include "tests/unit/support/stencils.h"

#include <string.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

static const time_t NEW_YEAR = 1767225600; /* 2026, a Thursday */

static void use_utc(void)
{
    setenv("TZ", "UTC0", true);
}

static struct stencil draw_text(const char *text)
{
    return draw_sign((struct sign_setup){.text = text}, 0, 1);
}

static struct stencil draw_clock(const char *format, time_t now)
{
    return draw_sign((struct sign_setup){.clock_format = format}, now, 1);
}

static const char *repeated(const char *piece, int times)
{
    static char text[1024];
    char *end = text;

    while (times--)
        end = stpcpy(end, piece);
    return text;
}

static const struct {
    const char *one, *other;
    int fewest_differences, most_differences;
} pairs[] = {
    {"Café", "Cafe", 100, INT32_MAX},
    {"Grüße", "Grusse", 100, INT32_MAX},
    {"Привет", "Примет", 100, INT32_MAX},
    {"100%%", "100%", 100, INT32_MAX},
    {"%s%n%H", "%", 100, INT32_MAX},
    {"one\\ntwo", "one\r\ntwo", 0, 0},
    {"\ufeff  hot\tair ", "hot air", 0, 0},
    {"Le cafe\u0301 noir", "Le café noir", 0, 80},
    {"Le cafe noir", "Le café noir", 100, INT32_MAX},
    {"Le nai\u0308f fou", "Le naïf fou", 0, 80},
};

START_TEST(text_is_drawn_as_written)
{
    struct stencil one = draw_text(pairs[_i].one), other = draw_text(pairs[_i].other);

    ck_assert_int_ge(count_differences(&one, &other), pairs[_i].fewest_differences);
    ck_assert_int_le(count_differences(&one, &other), pairs[_i].most_differences);
}
END_TEST

START_TEST(combining_accents_clear_a_capital_and_each_other)
{
    struct stencil stencil = draw_text("E\u0302\u0301");

    ck_assert_int_eq(count_bands(&stencil), 3);
}
END_TEST

START_TEST(text_is_upright_and_centred)
{
    struct stencil stencil = draw_text("L");
    struct rect all = stencil.bounds;
    struct rect foot = covered_area(&stencil, 255, VGA_WIDTH / 2 + 10, VGA_WIDTH);

    ck_assert_int_gt(all.height, 90);
    ck_assert_int_gt(foot.y, all.y + all.height * 2 / 3);
    ck_assert_int_le(abs(2 * all.x + all.width - VGA_WIDTH), 1);
}
END_TEST

START_TEST(narrow_pixels_get_wide_letters)
{
    struct rect square = draw_text("O").bounds;
    struct rect narrow = draw_sign((struct sign_setup){.text = "O"}, 0, 0.5f).bounds;

    ck_assert_int_eq(narrow.height, square.height);
    ck_assert_int_le(abs(narrow.width - 2 * square.width), 3);
}
END_TEST

START_TEST(text_wraps_only_when_it_would_be_small)
{
    struct stencil stencil = draw_text("HELLO WORLD");

    ck_assert_int_eq(count_bands(&stencil), 1);
    stencil = draw_text(repeated("FLAME ", 6));
    ck_assert_int_eq(count_bands(&stencil), 3);
    stencil = draw_text(repeated("Ж", 160));
    ck_assert_int_ge(count_bands(&stencil), 5);

    ck_assert_ptr_null(sign_create(&(struct sign_setup){.text = repeated("Ж", 161)}));
    expect_log("at most 160 characters");
}
END_TEST

static const struct {
    struct sign_setup setup;
    const char *message;
} refusals[] = {
    {{.text = ""}, "the text has nothing to show"},
    {{.text = " \\n "}, "the text has nothing to show"},
    {{.text = "Caf\xe9!"}, "not UTF-8 at byte 4"},
    {{.text = "fire 火"}, "\"火\" (U+706B), which /usr/share/fonts/"},
    {{.text = "אש"}, "right to left"},
    {{.text = "1\n2\n3\n4\n5\n6\n7\n8\n9"}, "has 9 lines: at most 8"},
    {{.text = "a", .font_path = "/no/such.ttf"}, "the font /no/such.ttf: No such file"},
    {{.text = "a", .font_path = "/dev/zero"}, "a pipe or a device"},
    {{.clock_format = ""}, "shows no time"},
    {{.clock_format = "HH:MM 100%%"}, "shows no time"},
    {{.clock_format = "%H:%-Q"}, "has \"%-Q\""},
    {{.clock_format = "%H%"}, "has \"%\""},
    {{.clock_format = "%999H"}, "too much to show"},
    {{.clock_format = "%H時"}, "the clock has \"時\""},
};

START_TEST(what_cannot_be_drawn_is_named)
{
    ck_assert_ptr_null(sign_create(&refusals[_i].setup));
    expect_log(refusals[_i].message);
}
END_TEST

START_TEST(a_file_that_is_no_font_is_named)
{
    const char *path = scratch_file("notes.ttf", "no font at all", 14);

    ck_assert_ptr_null(sign_create(&(struct sign_setup){.text = "a", .font_path = path}));
    expect_log("notes.ttf is not a font");
}
END_TEST

START_TEST(the_clock_shows_local_time)
{
    struct stencil seven = draw_clock("%H:%M", NEW_YEAR + 7 * HOUR);
    struct stencil nine = draw_clock("%H:%M", NEW_YEAR + 9 * HOUR);

    setenv("TZ", "EET-2", true);
    struct stencil abroad = draw_clock("%H:%M", NEW_YEAR + 7 * HOUR);
    ck_assert_int_eq(count_differences(&abroad, &nine), 0);
    ck_assert_int_gt(count_differences(&abroad, &seven), 100);
}
END_TEST

START_TEST(a_sign_is_redrawn_only_when_it_changes)
{
    struct sign *sign = sign_create(&(struct sign_setup){.text = "Open", .clock_format = "%H:%M"});
    unsigned revision = sign_update(sign, NEW_YEAR, 1)->revision;

    ck_assert_ptr_null(sign_update(sign, NEW_YEAR, 1));
    ck_assert_ptr_null(sign_update(sign, NEW_YEAR + 59, 1));
    ck_assert_uint_ne(sign_update(sign, NEW_YEAR + MINUTE, 1)->revision, revision);
    ck_assert_ptr_nonnull(sign_update(sign, NEW_YEAR + MINUTE, 1.1f));
    ck_assert_ptr_null(sign_update(sign, NEW_YEAR + MINUTE, 1.1f));
    sign_destroy(sign);
}
END_TEST

START_TEST(only_the_last_digit_changes_from_minute_to_minute)
{
    struct stencil first = draw_clock("%H:%M", NEW_YEAR);

    for (int minute = 1; minute <= 9; minute++) {
        struct stencil later = draw_clock("%H:%M", NEW_YEAR + minute * MINUTE);

        ck_assert_int_gt(count_differences(&first, &later), 100);
        for (int y = 0; y < VGA_HEIGHT; y++)
            ck_assert(memcmp(first.coverage[y], later.coverage[y], 230) == 0);
    }
}
END_TEST

START_TEST(the_longest_date_of_the_year_fits)
{
    struct sign *sign = sign_create(&(struct sign_setup){.clock_format = "%A %-d %B\\n%l:%M %p"});
    struct rect all = {0};

    for (int day = 0; day < 365; day += 4)
        all = rect_union(all, sign_update(sign, NEW_YEAR + day * (DAY + MINUTE), 1)->bounds);
    ck_assert_int_gt(all.width, 260);
    ck_assert_int_le(all.width, 278);
    sign_destroy(sign);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, use_utc, NULL);
    ADD_TABLE_TEST(tests, text_is_drawn_as_written, pairs);
    tcase_add_test(tests, combining_accents_clear_a_capital_and_each_other);
    tcase_add_test(tests, text_is_upright_and_centred);
    tcase_add_test(tests, narrow_pixels_get_wide_letters);
    tcase_add_test(tests, text_wraps_only_when_it_would_be_small);
    ADD_TABLE_TEST(tests, what_cannot_be_drawn_is_named, refusals);
    tcase_add_test(tests, a_file_that_is_no_font_is_named);
    tcase_add_test(tests, the_clock_shows_local_time);
    tcase_add_test(tests, a_sign_is_redrawn_only_when_it_changes);
    tcase_add_test(tests, only_the_last_digit_changes_from_minute_to_minute);
    tcase_add_test(tests, the_longest_date_of_the_year_fits);
}
