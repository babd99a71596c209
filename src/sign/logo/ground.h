/* Tells the logo in an image from the ground that it lies on. */
#pragma once

#include "sign/logo/raster.h"

enum ground_kind {
    GROUND_TRANSPARENT,
    GROUND_PLAIN,
    GROUND_UNEVEN, /* The ground is a gradient or a photograph. */
};

struct ground {
    enum ground_kind kind;
    struct rgba colour; /* An opaque ground has the commonest colour along the edges. */
    bool is_grainy;     /* A grainy ground has a fine texture, as paper or a scan has. */
};

/* Returns the image's area without bars, and with only a little of any empty margin. */
struct rect ground_trim(const struct image *image);

struct ground ground_find(const struct raster *raster);

/*
 * Sets each pixel's coverage: 0 on the ground and in soft shadows, 255 inside a shape however pale.
 * Returns false if out of memory.
 */
bool ground_find_coverage(const struct raster *raster, struct ground ground, uint8_t *coverage);
