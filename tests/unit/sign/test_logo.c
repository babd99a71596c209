#include "tests/unit/support/stencils.h"

#include <png.h>
#include <string.h>
#include <unistd.h>

#include "base/random.h"
#include "formats/image/image_reader.h"

/* Colours, as 0xRRGGBBAA. A grey file takes the red. */
#define BLACK 0x000000ffu
#define WHITE 0xffffffffu
#define CLEAR 0x00000000u

struct style {
    int colour_type, depth, interlace;
    uint32_t ground, ink;
};

/* Says which of the style's colours a pixel has: 0 ground, 1 ink, 2 transparent. */
typedef int drawing(int x, int y);

static const struct style PLAIN = {PNG_COLOR_TYPE_GRAY, 1, 0, WHITE, BLACK};

static uint8_t *put_pixel(uint8_t *out, struct style style, int which)
{
    uint32_t colour = (uint32_t[]){style.ground, style.ink, CLEAR}[which];

    if (style.colour_type == PNG_COLOR_TYPE_PALETTE) {
        *out = (uint8_t)which;
        return out + 1;
    }
    for (int channel = 0; channel < 4; channel++) {
        int needs = channel == 3 ? PNG_COLOR_MASK_ALPHA : PNG_COLOR_MASK_COLOR;
        uint8_t value = (uint8_t)(colour >> (24 - 8 * channel));

        if (channel == 0 || style.colour_type & needs)
            for (int bits = 0; bits < style.depth; bits += 8)
                *out++ = value >> max_int(8 - style.depth, 0);
    }
    return out;
}

static png_color palette_entry(uint32_t colour)
{
    return (png_color){(uint8_t)(colour >> 24), (uint8_t)(colour >> 16), (uint8_t)(colour >> 8)};
}

static const char *write_png(struct style style, int width, int height, drawing *draw)
{
    const char *path = scratch_path("logo.png");
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    uint8_t *row = malloc((size_t)width * 8);

    png_init_io(png, file);
    png_set_IHDR(png, info, width, height, style.depth, style.colour_type, style.interlace, 0, 0);
    if (style.colour_type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info,
                     (png_color[]){palette_entry(style.ground), palette_entry(style.ink)}, 2);
        png_set_tRNS(png, info, (uint8_t[]){(uint8_t)style.ground}, 1, NULL);
    }
    png_write_info(png, info);
    png_set_packing(png);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--) {
        for (int y = 0; y < height; y++) {
            uint8_t *out = row;

            for (int x = 0; x < width; x++)
                out = put_pixel(out, style, draw(x, y));
            png_write_row(png, row);
        }
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    free(row);
    ck_assert_int_eq(fclose(file), 0);
    return path;
}

static struct stencil draw_logo(const char *path)
{
    return draw_sign((struct sign_setup){.logo_path = path}, 0, 1);
}

static void expect_refusal(const char *path, const char *message)
{
    ck_assert_ptr_null(sign_create(&(struct sign_setup){.logo_path = path}));
    expect_log(message);
}

/* 55 pixels a side, and off centre in a picture of 120 by 100. */
static int letter_l(int x, int y)
{
    return x >= 21 && x < 76 && y >= 31 && y < 86 && (x < 36 || y >= 71);
}

/* Cropped, it is doubled exactly to the stage's 110 rows. */
static void expect_letter_l(const struct stencil *stencil)
{
    struct stencil expected = {0};

    for (int y = 0; y < 110; y++)
        for (int x = 0; x < 110; x++)
            expected.coverage[48 + y][105 + x] = 255 * letter_l(21 + x / 2, 31 + y / 2);
    ck_assert_int_eq(count_differences(stencil, &expected), 0);
}

static const struct style styles[] = {
    {PNG_COLOR_TYPE_GRAY, 1, 0, WHITE, BLACK},
    {PNG_COLOR_TYPE_GRAY, 4, 1, BLACK, WHITE},
    {PNG_COLOR_TYPE_GRAY, 8, 0, 0x909090ff, 0x707070ff},
    {PNG_COLOR_TYPE_GRAY, 16, 0, WHITE, 0xd0d0d0ff},
    {PNG_COLOR_TYPE_GRAY, 16, 1, BLACK, WHITE},
    {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 0, CLEAR, BLACK},
    {PNG_COLOR_TYPE_GRAY_ALPHA, 16, 1, 0xffffff00, WHITE},
    {PNG_COLOR_TYPE_PALETTE, 1, 0, WHITE, 0xffff00ff},
    {PNG_COLOR_TYPE_PALETTE, 8, 1, CLEAR, BLACK},
    {PNG_COLOR_TYPE_RGB, 8, 0, 0x008200ff, 0xff0000ff}, /* equally bright */
    {PNG_COLOR_TYPE_RGB, 16, 1, WHITE, BLACK},
    {PNG_COLOR_TYPE_RGBA, 8, 0, WHITE, BLACK},
    {PNG_COLOR_TYPE_RGBA, 8, 1, CLEAR, 0x00000050},
    {PNG_COLOR_TYPE_RGBA, 16, 0, 0xff000000, 0x0000ffff},
    {PNG_COLOR_TYPE_RGBA, 16, 1, CLEAR, WHITE},
};

START_TEST(the_shape_burns_in_every_kind_of_png)
{
    struct stencil stencil = draw_logo(write_png(styles[_i], 120, 100, letter_l));

    expect_letter_l(&stencil);
}
END_TEST

static int letter_on_a_card(int x, int y)
{
    return min_int(x, 119 - x) + min_int(y, 99 - y) < 12 ? 2 : letter_l(x, y);
}

START_TEST(of_a_card_with_transparent_corners_the_print_burns)
{
    struct style style = {PNG_COLOR_TYPE_RGBA, 8, 0, WHITE, BLACK};
    struct stencil stencil = draw_logo(write_png(style, 120, 100, letter_on_a_card));

    expect_letter_l(&stencil);
}
END_TEST

static int close_block(int x, int y)
{
    return x > 0 && x < 111 && y > 0 && y < 111;
}

START_TEST(a_closely_cropped_shape_is_not_taken_for_the_background)
{
    struct stencil stencil = draw_logo(write_png(PLAIN, 112, 112, close_block));

    ck_assert_int_eq(stencil.coverage[100][160], 255);
    ck_assert_int_eq(stencil.bounds.width, 110);
}
END_TEST

static int bar(int x, int y)
{
    return x >= 10 && x < 110 && y >= 40 && y < 60;
}

START_TEST(a_plain_block_keeps_its_proportions_on_screen)
{
    struct style style = {PNG_COLOR_TYPE_RGBA, 8, 0, CLEAR, BLACK};
    struct sign_setup setup = {.logo_path = write_png(style, 120, 100, bar)};
    struct stencil stencil = draw_sign(setup, 0, 0.8f);
    struct rect solid = covered_area(&stencil, 255, 0, VGA_WIDTH);

    ck_assert_int_eq(solid.width, 276);
    ck_assert_int_eq(solid.height, 44);
}
END_TEST

static int hairline_cross(int x, int y)
{
    return x == 750 || y == 500;
}

START_TEST(hairlines_survive_shrinking)
{
    struct stencil stencil = draw_logo(write_png(PLAIN, 2200, 1100, hairline_cross));
    struct rect area = stencil.bounds;

    ck_assert_int_eq(area.width, 220);
    for (int x = area.x; x < area.x + area.width; x++)
        ck_assert_int_gt(covered_area(&stencil, 128, x, x + 1).height, 0);
    ck_assert_int_eq(covered_area(&stencil, 128, 0, VGA_WIDTH).height, 110);
    ck_assert_int_le(covered_area(&stencil, 1, 0, 100).height, 2);
}
END_TEST

static int blank(int x, int y)
{
    (void)x, (void)y;
    return 0;
}

START_TEST(a_blank_picture_is_refused)
{
    expect_refusal(write_png(PLAIN, 1, 1, blank), "is blank");
    expect_refusal(write_png((struct style){PNG_COLOR_TYPE_RGBA, 8, 0, CLEAR, 0}, 9, 9, blank),
                   "is blank");
}
END_TEST

START_TEST(the_size_limit_is_applied_before_decoding)
{
    struct stencil stencil = draw_logo(write_png(PLAIN, IMAGE_SIDE_MAX, 3, hairline_cross));
    ck_assert_int_eq(stencil.bounds.height, 110);

    const char *path = write_png(PLAIN, 3, IMAGE_SIDE_MAX + 1, hairline_cross);
    ck_assert_int_eq(truncate(path, 45), 0);
    expect_refusal(path, "is 3x8193 pixels; shrink it to at most 8192");
}
END_TEST

START_TEST(other_files_are_named_for_what_they_are)
{
    const char *const cases[][2] = {
        {"%PDF-1.4", "pdftocairo"},
        {"GIF89a", "is a GIF"},
        {"RIFF....WEBP", "is a WebP"},
        {"<svg/>", "is an SVG file; make a PNG of it with: rsvg-convert"},
        {"hello", "is not a PNG"},
    };

    for (size_t i = 0; i < COUNT(cases); i++)
        expect_refusal(scratch_file("a.png", cases[i][0], strlen(cases[i][0])), cases[i][1]);
    expect_refusal(scratch_path("absent.png"), "absent.png: No such file");

    const char *path = write_png(PLAIN, 120, 100, letter_l);
    for (off_t size = 60; size > 10; size -= 20) {
        ck_assert_int_eq(truncate(path, size), 0);
        expect_refusal(path, "damaged or cut short");
    }
}
END_TEST

START_TEST(a_wide_logo_stands_above_the_words_and_a_square_one_beside)
{
    struct sign_setup setup = {"OPEN", "%H%M", NULL, write_png(PLAIN, 120, 100, bar)};
    struct stencil stencil = draw_sign(setup, 0, 1);

    ck_assert_int_eq(count_bands(&stencil), 3);

    setup.logo_path = write_png(PLAIN, 120, 100, letter_l);
    stencil = draw_sign(setup, 0, 1);
    ck_assert_int_gt(covered_area(&stencil, 255, 0, 40).height, 90);
    ck_assert_int_eq(covered_area(&stencil, 1, 121, 129).width, 0);
    ck_assert_int_gt(covered_area(&stencil, 255, 129, VGA_WIDTH).width, 140);
}
END_TEST

START_TEST(every_combination_stays_on_the_stage)
{
    struct random dice = {(uint64_t)_i};
    const char *const texts[] = {"j", "Grüße aus dem Feuer\nund bis bald", "______"};

    for (int round = 0; round < 6; round++) {
        struct sign_setup setup = {
            .text = _i & 1 ? texts[round % 3] : NULL,
            .clock_format = _i & 2 ? "%a %T" : NULL,
            .logo_path = _i & 4 ? write_png(PLAIN, 120, 100, round % 2 ? bar : letter_l) : NULL,
        };

        draw_sign(setup, random_between(&dice, 0, 1 << 30), 0.3f + 2 * random_unit(&dice));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, the_shape_burns_in_every_kind_of_png, styles);
    tcase_add_test(tests, of_a_card_with_transparent_corners_the_print_burns);
    tcase_add_test(tests, a_closely_cropped_shape_is_not_taken_for_the_background);
    tcase_add_test(tests, a_plain_block_keeps_its_proportions_on_screen);
    tcase_add_test(tests, hairlines_survive_shrinking);
    tcase_add_test(tests, a_blank_picture_is_refused);
    tcase_add_test(tests, the_size_limit_is_applied_before_decoding);
    tcase_add_test(tests, other_files_are_named_for_what_they_are);
    tcase_add_test(tests, a_wide_logo_stands_above_the_words_and_a_square_one_beside);
    tcase_add_loop_test(tests, every_combination_stays_on_the_stage, 1, 8);
}
