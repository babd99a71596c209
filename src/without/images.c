/* Without the image libraries no picture is read, and frame_writer_accepts() allows only PPMs. */
#include "formats/gif_writer.h"
#include "formats/image/image_reader.h"
#include "formats/palette_swatches.h"
#include "formats/png_writer.h"
#include "without/stand_in.h"

bool image_load(const char *kind, const char *path, struct image *image)
{
    return feature_require("IMAGES", kind);
}

bool palette_swatches_read(const char *name, struct bytes file, struct colour_list *list)
{
    return feature_require("IMAGES", "a palette in a PNG file");
}

bool png_writer_write(FILE *stream, struct bitmap *bitmap)
{
    return false;
}

struct gif_writer *gif_writer_create(FILE *stream)
{
    return NULL;
}

bool gif_writer_add(struct gif_writer *writer, struct bitmap *bitmap, int fps)
{
    return false;
}

void gif_writer_close(struct gif_writer *writer)
{
}
