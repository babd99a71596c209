#include "formats/image/image.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/log.h"
#include "vga/geometry.h"

bool image_check_size(const struct image_source *source, uint32_t width, uint32_t height)
{
    if (width > IMAGE_SIDE_MAX || height > IMAGE_SIDE_MAX)
        return log_error("the %s %s is %" PRIu32 "x%" PRIu32
                         " pixels; shrink it to at most %d a side",
                         source->kind, source->name, width, height, IMAGE_SIDE_MAX);
    return true;
}

bool image_allocate(const struct image_source *source, struct image *image)
{
    image->bytes = calloc((size_t)image->width * image->height, (size_t)image->channels);
    return image->bytes || image_report_no_memory(source);
}

bool image_report_no_memory(const struct image_source *source)
{
    return log_error("too little memory for the %s %s; shrink it", source->kind, source->name);
}

bool image_report_damage(const struct image_source *source, const char *cause)
{
    return log_error("the %s %s is damaged or cut short (%s); export it again", source->kind,
                     source->name, cause);
}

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

void image_shrink(const struct image *image, struct rect area, int factor, struct rgba *pixels)
{
    for (int y = area.y; y < area.y + area.height; y += factor)
        for (int x = area.x; x < area.x + area.width; x += factor)
            *pixels++ =
                average(image, rect_intersection((struct rect){x, y, factor, factor}, area));
}
