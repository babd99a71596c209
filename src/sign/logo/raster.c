#include "sign/logo/raster.h"

#include "base/maths.h"
#include "vga/geometry.h"

bool raster_from_image(struct raster *raster, const struct image *image, struct rect area,
                       int factor)
{
    raster->width = divide_up(area.width, factor);
    raster->height = divide_up(area.height, factor);
    raster->pixels = calloc((size_t)raster->width * raster->height, sizeof *raster->pixels);
    if (!raster->pixels)
        return false;
    image_shrink(image, area, factor, raster->pixels);
    return true;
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
