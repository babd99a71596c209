#include "tests/unit/support/support.h"

#include <string.h>

#include "show/readout.h"

enum { PORTRAIT_COLUMNS = 28 };

static struct readout_page page;

static int count_ink(const char *text)
{
    int count = 0;

    for (; *text; text++)
        count += *text != ' ';
    return count;
}

START_TEST(lines_that_fit_are_kept)
{
    struct readout help = readout_help(KEYS_OF_KEYBOARD);

    readout_page_fill(&page, &help, READOUT_COLUMNS);
    ck_assert_int_eq(page.line_count, help.line_count);
    for (int line = 0; line < help.line_count; line++)
        ck_assert_str_eq(page.lines[line], help.lines[line]);
}
END_TEST

START_TEST(a_parameter_loses_its_padding_and_is_broken_between_words)
{
    struct readout readout = {
        .line_count = 2,
        .lines = {"size                                           1.5",
                  "0 is embers, 1 the usual fire, 2 a roaring one"},
    };

    readout_page_fill(&page, &readout, PORTRAIT_COLUMNS);
    ck_assert_int_eq(page.line_count, 3);
    ck_assert_str_eq(page.lines[0], "size                     1.5");
    ck_assert_str_eq(page.lines[1], "0 is embers, 1 the usual");
    ck_assert_str_eq(page.lines[2], "fire, 2 a roaring one");
}
END_TEST

START_TEST(a_table_is_wrapped_column_by_column)
{
    struct readout readout = {
        .line_count = 1,
        .lines = {"Space, Enter    ignite, or flare up if lit"},
        .label_columns = 16,
    };

    readout_page_fill(&page, &readout, PORTRAIT_COLUMNS);
    ck_assert_int_eq(page.line_count, 2);
    ck_assert_str_eq(page.lines[0], "Space,      ignite, or flare");
    ck_assert_str_eq(page.lines[1], "Enter       up if lit");
}
END_TEST

START_TEST(every_help_page_fits_the_portrait_frame_whole)
{
    struct readout help = readout_help(_i);
    int missing = 0;

    readout_page_fill(&page, &help, PORTRAIT_COLUMNS);
    for (int line = 0; line < help.line_count; line++)
        missing += count_ink(help.lines[line]);
    for (int line = 0; line < page.line_count; line++) {
        ck_assert_uint_le(strlen(page.lines[line]), PORTRAIT_COLUMNS);
        missing -= count_ink(page.lines[line]);
    }
    ck_assert_int_eq(missing, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, lines_that_fit_are_kept);
    tcase_add_test(tests, a_parameter_loses_its_padding_and_is_broken_between_words);
    tcase_add_test(tests, a_table_is_wrapped_column_by_column);
    tcase_add_loop_test(tests, every_help_page_fits_the_portrait_frame_whole, 0, KEY_DEVICE_COUNT);
}
