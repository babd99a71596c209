#include "formats/png_writer.h"

#include <png.h>

bool png_writer_write(FILE *stream, struct bitmap *bitmap)
{
    bool has_palette = bitmap_index(bitmap);
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)bitmap->width,
        .height = (png_uint_32)bitmap->height,
        .format = has_palette ? PNG_FORMAT_RGB_COLORMAP : PNG_FORMAT_RGB,
        .colormap_entries = PALETTE_SIZE,
    };

    return png_image_write_to_stdio(
        &image, stream, 0, has_palette ? bitmap->indices : bitmap->pixels[0], 0, bitmap->colours);
}
