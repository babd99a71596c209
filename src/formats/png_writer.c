#include "formats/png_writer.h"

#include <png.h>

bool png_writer_write(FILE *stream, const struct frame *frame, uint8_t colours[PALETTE_SIZE][3])
{
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)frame->width,
        .height = (png_uint_32)frame->height,
        .format = PNG_FORMAT_RGB_COLORMAP,
        .colormap_entries = PALETTE_SIZE,
    };

    return png_image_write_to_stdio(&image, stream, 0, frame->pixels, FRAME_WIDTH_MAX, colours);
}
