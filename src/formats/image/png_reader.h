/* Decodes a PNG of any colour type and depth with libpng. */
#pragma once

#include "formats/image/image.h"

/* Logs the cause and returns false on failure. The caller frees image->bytes in either case. */
bool png_reader_decode(struct image_source *source, struct image *image);
