/* The bytes that draw a picture in a terminal of two columns and two rows. */
#include "tests/unit/support/support.h"

#include <string.h>

#include "terminal/half_blocks.h"

#define RED_INK "\033[38;2;255;0;0m"
#define BLUE_PAPER "\033[48;2;0;0;255m"
#define ROW(number) "\033[" #number ";1H"

enum { BLUE, RED };

static struct half_blocks *blocks;
static struct picture picture = {.frame = {.width = VGA_WIDTH, .height = VGA_HEIGHT}};

static void paint_quarter_red(int quarter)
{
    for (int y = quarter * VGA_HEIGHT / 4; y < (quarter + 1) * VGA_HEIGHT / 4; y++)
        memset(picture.frame.pixels[y], RED, VGA_WIDTH);
}

static void set_up(void)
{
    struct palette palette = {{[BLUE] = {0, 0, CHANNEL_MAX}, [RED] = {CHANNEL_MAX, 0, 0}}};

    memset(picture.frame.pixels, BLUE, sizeof picture.frame.pixels);
    paint_quarter_red(0);
    dac_init(&picture.dac);
    dac_load(&picture.dac, &palette, DAC_FULL_LEVEL);
    blocks = half_blocks_create(2, 2, (struct scaler_setup){.pixel_aspect = 8 / 3.0f});
}

static void tear_down(void)
{
    half_blocks_destroy(blocks);
}

static const char *draw(int text_rows)
{
    static char bytes[256];

    memset(bytes, 0, sizeof bytes);
    FILE *stream = fmemopen(bytes, sizeof bytes, "w");
    half_blocks_draw(blocks, &picture, text_rows, stream);
    fclose(stream);
    return bytes;
}

START_TEST(the_upper_pixel_is_the_ink_and_the_lower_the_paper)
{
    ck_assert_str_eq(draw(0), ROW(1) BLUE_PAPER RED_INK "▀▀" ROW(2) "  ");
}
END_TEST

START_TEST(only_what_has_changed_is_written)
{
    draw(0);
    ck_assert_str_eq(draw(0), "");
    paint_quarter_red(2);
    ck_assert_str_eq(draw(0), ROW(2) BLUE_PAPER RED_INK "▀▀");
}
END_TEST

START_TEST(a_row_is_drawn_again_when_its_text_has_gone)
{
    draw(0);
    ck_assert_str_eq(draw(1), "");
    ck_assert_str_eq(draw(0), ROW(1) BLUE_PAPER RED_INK "▀▀");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_upper_pixel_is_the_ink_and_the_lower_the_paper);
    tcase_add_test(tests, only_what_has_changed_is_written);
    tcase_add_test(tests, a_row_is_drawn_again_when_its_text_has_gone);
}
