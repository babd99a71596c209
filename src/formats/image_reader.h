/* A decoded PNG. */
#pragma once

#include "base/base.h"

enum { IMAGE_SIDE_MAX = 8192 };

struct image {
    int width, height;
    int channels;   /* grey, grey and alpha, RGB or RGBA: as few as the file needs */
    uint8_t *bytes; /* for free() */
};

struct rgba {
    uint8_t red, green, blue, alpha;
};

/* Logs the cause and returns false on failure, leaving nothing to free. */
bool image_load(struct image *image, const char *path);

static inline struct rgba image_pixel(const struct image *image, int x, int y)
{
    const uint8_t *pixel = image->bytes + ((size_t)y * image->width + x) * image->channels;
    uint8_t alpha = image->channels % 2 ? UINT8_MAX : pixel[image->channels - 1];

    if (image->channels < 3)
        return (struct rgba){pixel[0], pixel[0], pixel[0], alpha};
    return (struct rgba){pixel[0], pixel[1], pixel[2], alpha};
}
