/* Reads a PNG or a JPEG, told apart by content, and shrinks a large one. */
#pragma once

#include "formats/image/image.h"

/*
 * Reads from the start of a seekable file, which stays the caller's. On failure it logs the cause
 * in one line and returns false, leaving nothing to free.
 */
bool image_read(struct image_source source, struct image *image);

/* Opens and reads a file that a user has named. `kind`, such as "logo", names it in messages. */
bool image_load(const char *kind, const char *path, struct image *image);
