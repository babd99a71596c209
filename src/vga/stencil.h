/* Shapes that burn (words, the clock, a logo), as coverage of the frame's pixels. */
#pragma once

#include "vga/frame.h"

struct stencil {
    uint8_t coverage[FRAME_HEIGHT_MAX][FRAME_WIDTH_MAX]; /* 0 outside a shape, 255 well inside. */
    int width, height;  /* Of the frame that it was laid out for. */
    struct rect bounds; /* The coverage outside it is 0. */
    unsigned revision;  /* Changes whenever the coverage does. */
};
