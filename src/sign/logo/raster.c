#include "sign/logo/raster.h"

#include <math.h>
#include <stdlib.h>

#include "base/maths.h"
#include "vga/geometry.h"

/* Colours are weighted by their alpha, since a transparent pixel's colour means nothing. */
static struct rgba average(const struct image *image, struct rect square)
{
    uint32_t red = 0, green = 0, blue = 0, alpha = 0;
    uint32_t count = (uint32_t)(square.width * square.height);

    for (int y = square.y; y < square.y + square.height; y++) {
        for (int x = square.x; x < square.x + square.width; x++) {
            struct rgba pixel = image_pixel(image, x, y);

            red += pixel.red * pixel.alpha;
            green += pixel.green * pixel.alpha;
            blue += pixel.blue * pixel.alpha;
            alpha += pixel.alpha;
        }
    }
    if (!alpha)
        return (struct rgba){0};
    return (struct rgba){red / alpha, green / alpha, blue / alpha, alpha / count};
}

bool raster_from_image(struct raster *raster, const struct image *image, struct rect area,
                       int factor)
{
    raster->width = divide_up(area.width, factor);
    raster->height = divide_up(area.height, factor);
    raster->pixels = calloc((size_t)raster->width * raster->height, sizeof *raster->pixels);
    if (!raster->pixels)
        return false;

    for (int y = 0; y < raster->height; y++) {
        for (int x = 0; x < raster->width; x++) {
            struct rect square = {area.x + x * factor, area.y + y * factor, factor, factor};

            raster->pixels[y * raster->width + x] = average(image, rect_intersection(square, area));
        }
    }
    return true;
}

struct image raster_as_image(const struct raster *raster)
{
    static_assert(sizeof(struct rgba) == 4, "a pixel is laid out as in an RGBA image");

    return (struct image){.width = raster->width,
                          .height = raster->height,
                          .channels = 4,
                          .bytes = (uint8_t *)raster->pixels};
}

static float overlap(int cell, float from, float to)
{
    return min_float(cell + 1, to) - max_float(cell, from);
}

struct rgba_float raster_sample(const struct raster *raster, int width, int height, int x, int y)
{
    float across = (float)raster->width / width, down = (float)raster->height / height;
    float left = x * across, right = left + across, top = y * down, bottom = top + down;
    struct rgba_float sum = {0};

    for (int row = (int)top; row < bottom && row < raster->height; row++) {
        for (int column = (int)left; column < right && column < raster->width; column++) {
            struct rgba pixel = raster->pixels[row * raster->width + column];
            float weight = pixel.alpha * overlap(row, top, bottom) * overlap(column, left, right);

            sum.red += pixel.red * weight;
            sum.green += pixel.green * weight;
            sum.blue += pixel.blue * weight;
            sum.alpha += weight;
        }
    }
    if (sum.alpha <= 0)
        return sum;
    return (struct rgba_float){sum.red / sum.alpha, sum.green / sum.alpha, sum.blue / sum.alpha,
                               min_float(sum.alpha / (across * down), UINT8_MAX)};
}
