/* Decodes a baseline or progressive JPEG, in grey, RGB or CMYK, with libjpeg-turbo. */
#pragma once

#include "formats/image/image.h"

/*
 * The image comes out upright by its EXIF orientation, and a large one at a half or a quarter of
 * its size. Logs the cause and returns false on failure. The caller frees image->bytes in either
 * case.
 */
bool jpeg_reader_decode(struct image_source *source, struct image *image);
