/* Shapes that burn (words, the clock, a logo), as coverage of the frame's pixels. */
#pragma once

#include "vga/frame.h"

struct stencil {
    /* Coverage is 0 outside a shape and 255 well inside. */
    uint8_t coverage[FRAME_HEIGHT_MAX][FRAME_WIDTH_MAX];
    int width, height;  /* The stencil was laid out for a frame of this size. */
    struct rect bounds; /* The coverage outside the bounds is 0. */
    unsigned revision;  /* The revision changes whenever the coverage does. */
};
