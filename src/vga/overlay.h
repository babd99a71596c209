/* A sign that stands above the fire and does not burn: coloured pixels to lay over the frame. */
#pragma once

#include "vga/frame.h"
#include "vga/palette.h"

enum {
    OVERLAY_FIRST_ENTRY = 222, /* The overlay's colours take the DAC's entries from here on. */
    OVERLAY_COLOURS = 32,
    OVERLAY_HEIGHT_MAX = FRAME_HEIGHT_MAX * 2 / 5, /* The overlay lies at the top of the frame. */
};

struct overlay_colour {
    struct colour colour; /* The sign has this colour in white light. */
    float warmth;         /* The colour takes on this share of the fire's, from 0 to 1. */
};

struct overlay_pixel {
    uint8_t colour; /* The colour is an index into the overlay's table. */
    uint8_t alpha;  /* 0 is transparent and 255 opaque. */
};

struct overlay {
    struct overlay_pixel pixels[OVERLAY_HEIGHT_MAX][FRAME_WIDTH_MAX];
    struct overlay_colour colours[OVERLAY_COLOURS];
    struct rect bounds; /* All pixels outside the bounds are transparent. */
    int bottom;         /* The sign ends above this row, whatever time the clock shows. */
};
