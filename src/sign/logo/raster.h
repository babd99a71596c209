/* A picture of modest size that a logo is analysed in and drawn from. */
#pragma once

#include "formats/image/image_reader.h"
#include "vga/frame.h"

struct raster {
    int width, height;
    struct rgba *pixels; /* They run row by row and are not premultiplied. The owner frees them. */
};

/* Each channel runs from 0 to 255. The colour is not premultiplied. */
struct rgba_float {
    float red, green, blue, alpha;
};

/* Averages squares of `factor` pixels a side in `area` of the image. Returns false if out of
 * memory. */
bool raster_from_image(struct raster *raster, const struct image *image, struct rect area,
                       int factor);

/* The image shares the raster's pixels. */
struct image raster_as_image(const struct raster *raster);

/* Returns pixel x, y of the raster when a box filter scales it to `width` by `height`. */
struct rgba_float raster_sample(const struct raster *raster, int width, int height, int x, int y);

/* The largest difference in red, green or blue. */
static inline int colour_distance(struct rgba a, struct rgba b)
{
    int red = a.red - b.red, green = a.green - b.green, blue = a.blue - b.blue;

    return max_int(max_int(max_int(red, -red), max_int(green, -green)), max_int(blue, -blue));
}

static inline bool is_opaque(struct rgba pixel)
{
    return pixel.alpha > UINT8_MAX / 2;
}
