/* Decodes a PNG of any colour type and depth from top to bottom, without holding it in memory. */
#pragma once

#include "formats/image/image.h"

struct png_rows;

/*
 * Starts at the top of the image, and sets `shape` to its size and channels, with no bytes. The
 * source must outlive the result. Logs the cause and returns NULL on failure.
 */
struct png_rows *png_rows_open(const struct image_source *source, struct image *shape);

/*
 * Fills `strip`, which has the image's width and channels, with the next strip->height rows. Logs
 * the cause and returns false on failure.
 */
bool png_rows_read(struct png_rows *rows, struct image *strip);

/* Accepts NULL. */
void png_rows_close(struct png_rows *rows);
