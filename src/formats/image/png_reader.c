#include "formats/image/png_reader.h"

#include <stdlib.h>

#include "formats/image/png_rows.h"
#include "vga/geometry.h"

static int find_shrink_factor(const struct image *shape)
{
    int factor = 1;

    while (divide_up(shape->width, factor) * divide_up(shape->height, factor) >
           DECODED_SIDE_MAX * DECODED_SIDE_MAX)
        factor++;
    return factor;
}

/* Each strip of `factor` rows is averaged into one row of the image. */
static bool read_shrunk(const struct image_source *source, struct png_rows *rows, int factor,
                        struct image *image)
{
    int full_height = image->height;
    struct image strip = {.width = image->width, .height = factor, .channels = image->channels};

    *image = (struct image){.width = divide_up(strip.width, factor),
                            .height = divide_up(full_height, factor),
                            .channels = sizeof(struct rgba)};

    bool read = image_allocate(source, &strip) && image_allocate(source, image);
    for (int y = 0; read && y < image->height; y++) {
        strip.height = min_int(factor, full_height - y * factor);
        read = png_rows_read(rows, &strip);
        if (read)
            image_shrink(&strip, (struct rect){0, 0, strip.width, strip.height}, factor,
                         (struct rgba *)image_address(image, 0, y));
    }
    free(strip.bytes);
    return read;
}

bool png_reader_decode(struct image_source *source, struct image *image)
{
    struct png_rows *rows = png_rows_open(source, image);

    if (!rows)
        return false;

    int factor = find_shrink_factor(image);
    bool read = factor > 1 ? read_shrunk(source, rows, factor, image)
                           : image_allocate(source, image) && png_rows_read(rows, image);
    png_rows_close(rows);
    return read;
}
