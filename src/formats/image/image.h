/* A decoded PNG or JPEG, with 8 bits a channel and row 0 at the top. */
#pragma once

#include <stdio.h>

#include "base/base.h"

enum { IMAGE_SIDE_MAX = 8192 }; /* In pixels. */

struct image {
    int width, height;
    int channels;   /* 1 to 4: grey, grey and alpha, RGB or RGBA. As few as the file needs. */
    uint8_t *bytes; /* The owner releases this with free(). */
};

struct rgba {
    uint8_t red, green, blue, alpha;
};

/* An open image file, and what messages call it, as in "the logo shop.png". */
struct image_source {
    FILE *file;
    const char *kind;
    const char *name;
};

/* These three are for the decoders. Each logs the cause when it returns false. */
bool image_check_size(const struct image_source *source, uint32_t width, uint32_t height);
bool image_allocate(const struct image_source *source, struct image *image);
bool image_report_damage(const struct image_source *source, const char *cause);

/* The colour is not premultiplied by the alpha. */
static inline struct rgba image_pixel(const struct image *image, int x, int y)
{
    const uint8_t *pixel = image->bytes + ((size_t)y * image->width + x) * image->channels;
    uint8_t alpha = image->channels % 2 ? UINT8_MAX : pixel[image->channels - 1];

    if (image->channels < 3)
        return (struct rgba){pixel[0], pixel[0], pixel[0], alpha};
    return (struct rgba){pixel[0], pixel[1], pixel[2], alpha};
}
