/* A picture of modest size that a logo is analysed in and drawn from. */
#pragma once

#include "formats/image/image_reader.h"
#include "vga/frame.h"

struct raster {
    int width, height;
    struct rgba *pixels; /* Row by row, not premultiplied. The owner releases it with free(). */
};

/* Each channel from 0 to 255. The colour is not premultiplied. */
struct rgba_float {
    float red, green, blue, alpha;
};

/* Averages squares of `factor` pixels a side in `area` of the image. False if out of memory. */
bool raster_from_image(struct raster *raster, const struct image *image, struct rect area,
                       int factor);

/* A view of the same pixels. */
struct image raster_as_image(const struct raster *raster);

/* Pixel x, y of the raster scaled to `width` by `height`, by a box filter. */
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
