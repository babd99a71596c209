/* Decodes a PNG, and shrinks a large one while it does. */
#pragma once

#include "formats/image/image.h"

/*
 * An image with more pixels than a square of DECODED_SIDE_MAX is shrunk by a whole factor until it
 * has no more. Logs the cause and returns false on failure. The caller frees image->bytes in either
 * case.
 */
bool png_reader_decode(struct image_source *source, struct image *image);
