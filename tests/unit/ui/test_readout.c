#include "tests/unit/support/support.h"

#include <string.h>

#include "ui/readout.h"
#include "vga/frame_shape.h"
#include "vga/geometry.h"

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
    ck_assert(!page.continues_row[0] && page.continues_row[1]);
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

START_TEST(the_help_has_its_padding_on_every_side_in_every_shape)
{
    enum { BEHIND, BOX, INK };
    static struct frame frame;
    struct frame_size size = frame_shape_size(_i);
    struct readout help = readout_help(KEYS_OF_KEYBOARD);
    struct rect box = {0}, ink = {0};

    frame = (struct frame){.width = size.width, .height = size.height};
    readout_draw(&help, (struct readout_colours){BOX, INK, INK}, &frame);
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x++) {
            struct rect *area = frame.pixels[y][x] == INK ? &ink : &box;

            if (frame.pixels[y][x] != BEHIND)
                *area = rect_union(*area, (struct rect){x, y, 1, 1});
        }
    }
    ck_assert_int_gt(ink.height, 150);
    ck_assert_int_ge(box.width - ink.width, 10);
    ck_assert_int_eq(box.height - ink.height, 10);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, lines_that_fit_are_kept);
    tcase_add_test(tests, a_parameter_loses_its_padding_and_is_broken_between_words);
    tcase_add_test(tests, a_table_is_wrapped_column_by_column);
    tcase_add_loop_test(tests, every_help_page_fits_the_portrait_frame_whole, 0, KEY_DEVICE_COUNT);
    tcase_add_loop_test(tests, the_help_has_its_padding_on_every_side_in_every_shape, 0,
                        SHAPE_COUNT);
}
