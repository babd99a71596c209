/* A soft shadow around a burning sign, so that small letters stand out from the flames behind. */
#pragma once

#include "vga/stencil.h"

/* All zero is a shade that has yet to be made. */
struct stencil_shade {
    uint8_t depth[FRAME_HEIGHT_MAX][FRAME_WIDTH_MAX]; /* 255 on the shapes, fading to 0. */
    struct rect bounds;                               /* The depth is valid only within it. */
    unsigned revision;                                /* Of the stencil that it was made from. */
};

/* Does nothing unless the stencil has changed. */
void stencil_shade_update(struct stencil_shade *shade, const struct stencil *stencil);
