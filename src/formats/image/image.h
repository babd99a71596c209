/* A decoded PNG or JPEG, with 8 bits a channel and row 0 at the top. */
#pragma once

#include <stdio.h>

#include "base/base.h"
#include "vga/frame.h"

/*
 * A file may be IMAGE_SIDE_MAX pixels a side. It is shrunk while it is decoded, since
 * DECODED_SIDE_MAX is ample for a frame.
 */
enum { IMAGE_SIDE_MAX = 8192, DECODED_SIDE_MAX = 2048 };

struct image {
    int width, height;
    int channels;   /* 1 is grey, 2 is grey and alpha, 3 is RGB and 4 is RGBA. */
    uint8_t *bytes; /* The owner releases this with free(). */
};

struct rgba {
    uint8_t red, green, blue, alpha;
};
static_assert(sizeof(struct rgba) == 4, "a pixel is laid out as in an RGBA image");

/* Messages name an open image file by its kind and name, as in "the logo shop.png". */
struct image_source {
    FILE *file;
    const char *kind;
    const char *name;
};

/* These four are for the decoders. Each logs the cause when it returns false. */
bool image_check_size(const struct image_source *source, uint32_t width, uint32_t height);
bool image_allocate(const struct image_source *source, struct image *image);
bool image_report_no_memory(const struct image_source *source);
bool image_report_damage(const struct image_source *source, const char *cause);

/*
 * Averages each square of `factor` pixels a side in `area` into one of `pixels`, row by row. The
 * squares at the right and at the bottom may be cut short.
 */
void image_shrink(const struct image *image, struct rect area, int factor, struct rgba *pixels);

static inline uint8_t *image_address(const struct image *image, int x, int y)
{
    return image->bytes + ((size_t)y * image->width + x) * image->channels;
}

/* The colour is not premultiplied by the alpha. */
static inline struct rgba image_pixel(const struct image *image, int x, int y)
{
    const uint8_t *pixel = image_address(image, x, y);
    uint8_t alpha = image->channels % 2 ? UINT8_MAX : pixel[image->channels - 1];

    if (image->channels < 3)
        return (struct rgba){pixel[0], pixel[0], pixel[0], alpha};
    return (struct rgba){pixel[0], pixel[1], pixel[2], alpha};
}
