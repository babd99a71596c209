#include "tests/unit/support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include "formats/image/image_reader.h"

enum { WIDTH = 64, HEIGHT = 32, JPEG_ERROR_MAX = 6 };

struct encoding {
    J_COLOR_SPACE given, stored;
    int channels;
    bool progressive;
    uint8_t ground[4], mark[4]; /* The mark fills the top left quarter. */
    struct rgba expected_mark;
};

static const struct encoding encodings[] = {
    {JCS_RGB, JCS_YCbCr, 3, false, {255, 255, 255}, {20, 40, 120}, {20, 40, 120, 255}},
    {JCS_RGB, JCS_YCbCr, 3, true, {255, 255, 255}, {20, 40, 120}, {20, 40, 120, 255}},
    {JCS_GRAYSCALE, JCS_GRAYSCALE, 1, true, {255}, {60}, {60, 60, 60, 255}},
    /* As Adobe stores it, with 255 for no ink: full cyan and half black. */
    {JCS_CMYK, JCS_CMYK, 4, false, {255, 255, 255, 255}, {0, 255, 255, 128}, {0, 128, 128, 255}},
    {JCS_CMYK, JCS_YCCK, 4, true, {255, 255, 255, 255}, {0, 255, 255, 128}, {0, 128, 128, 255}},
};

/* The name is a PNG's, since only the content may count. `exif` may be NULL. */
static const char *write_jpeg(const struct encoding *encoding, int width, const uint8_t *exif,
                              unsigned exif_size)
{
    const char *path = scratch_path("logo.png");
    FILE *file = fopen(path, "wb");
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    size_t channels = (size_t)encoding->channels;
    uint8_t *row = malloc(width * channels);

    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = width;
    jpeg.image_height = HEIGHT;
    jpeg.input_components = encoding->channels;
    jpeg.in_color_space = encoding->given;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, encoding->stored);
    if (encoding->progressive)
        jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    if (exif)
        jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif, exif_size);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < width; x++)
            memcpy(row + x * channels,
                   x < width / 2 && y < HEIGHT / 2 ? encoding->mark : encoding->ground, channels);
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    free(row);
    ck_assert_int_eq(fclose(file), 0);
    return path;
}

/* Checks all four corners: the named one has the mark's colour, and the others are white. */
static void expect_mark(const struct image *image, bool right, bool bottom, struct rgba mark)
{
    for (int corner = 0; corner < 4; corner++) {
        bool is_right = corner & 1, is_bottom = corner & 2;
        struct rgba pixel =
            image_pixel(image, is_right ? image->width - 1 : 0, is_bottom ? image->height - 1 : 0);
        struct rgba expected =
            is_right == right && is_bottom == bottom ? mark : (struct rgba){255, 255, 255, 255};

        ck_assert_int_le(abs(pixel.red - expected.red), JPEG_ERROR_MAX);
        ck_assert_int_le(abs(pixel.green - expected.green), JPEG_ERROR_MAX);
        ck_assert_int_le(abs(pixel.blue - expected.blue), JPEG_ERROR_MAX);
        ck_assert_int_eq(pixel.alpha, 255);
    }
}

START_TEST(every_kind_of_jpeg_gives_its_colours)
{
    struct image image;

    ck_assert(image_load("logo", write_jpeg(&encodings[_i], WIDTH, NULL, 0), &image));
    ck_assert_int_eq(image.width, WIDTH);
    ck_assert_int_eq(image.height, HEIGHT);
    expect_mark(&image, false, false, encodings[_i].expected_mark);
    free(image.bytes);
}
END_TEST

/* EXIF defines each value by the sides on which the stored row 0 and column 0 belong. */
static const struct {
    uint8_t value;
    bool right, bottom;
    int width;
} orientations[] = {
    {1, false, false, WIDTH}, {2, true, false, WIDTH},   {3, true, true, WIDTH},
    {4, false, true, WIDTH},  {5, false, false, HEIGHT}, {6, true, false, HEIGHT},
    {7, true, true, HEIGHT},  {8, false, true, HEIGHT},  {99, false, false, WIDTH},
};

START_TEST(the_exif_orientation_sets_it_upright)
{
    uint8_t tags[2][28] = {"Exif\0\0MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1",
                           "Exif\0\0II*\0\x08\0\0\0\1\0\x12\x01\3\0\1\0\0\0"};

    tags[0][25] = tags[1][24] = orientations[_i].value;
    for (size_t i = 0; i < COUNT(tags); i++) {
        struct image image;

        ck_assert(
            image_load("logo", write_jpeg(encodings, WIDTH, tags[i], sizeof tags[i]), &image));
        ck_assert_int_eq(image.width, orientations[_i].width);
        expect_mark(&image, orientations[_i].right, orientations[_i].bottom,
                    encodings[0].expected_mark);
        free(image.bytes);
    }
}
END_TEST

START_TEST(a_file_cut_anywhere_gets_one_line)
{
    size_t size;
    const char *bytes = read_whole_file(write_jpeg(&encodings[_i], WIDTH, NULL, 0), &size);
    struct image image;

    for (size_t kept = 2; kept < size - 4; kept += 13) {
        ck_assert(!image_load("logo", scratch_file("cut.jpg", bytes, kept), &image));
        expect_log("cut.jpg is damaged or cut short");
    }
}
END_TEST

START_TEST(a_large_one_is_reduced_and_a_larger_one_refused_from_its_header)
{
    struct image image;
    size_t size;

    ck_assert(image_load("logo", write_jpeg(encodings, IMAGE_SIDE_MAX, NULL, 0), &image));
    ck_assert_int_eq(image.width, 2048);
    ck_assert_int_eq(image.height, HEIGHT / 4);
    free(image.bytes);

    const char *bytes = read_whole_file(write_jpeg(encodings, IMAGE_SIDE_MAX + 1, NULL, 0), &size);
    ck_assert(!image_load("logo", scratch_file("wide.jpg", bytes, size / 2), &image));
    expect_log("is 8193x32 pixels; shrink it");
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, every_kind_of_jpeg_gives_its_colours, encodings);
    ADD_TABLE_TEST(tests, the_exif_orientation_sets_it_upright, orientations);
    ADD_TABLE_TEST(tests, a_file_cut_anywhere_gets_one_line, encodings);
    tcase_add_test(tests, a_large_one_is_reduced_and_a_larger_one_refused_from_its_header);
}
