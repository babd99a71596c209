/* A heap of glowing coals along the bottom of the frame, for the cellular fires. */
#pragma once

#include "base/random.h"
#include "vga/frame.h"

enum {
    COAL_BED_HEIGHT = 36, /* At most, in pixels. */
    COAL_SPACING = 14,    /* Across, in pixels. */
    COAL_LAYERS = 7,
    COALS_MAX = (FRAME_WIDTH_MAX / COAL_SPACING + 2) * COAL_LAYERS,
};

struct coal {
    float glow;    /* 0 when cold, 1 at its brightest. */
    float target;  /* The glow that it drifts towards while the bed is lit. */
    float hottest; /* The highest target, 0 to 1. It is lower at the rim of the heap. */
};

struct coal_pixel {
    uint8_t coal;  /* An index into coals. */
    uint8_t shade; /* The share of that coal's glow, Q8. */
    uint8_t cover; /* The share of the flames behind it that it hides, Q8. 0 above the heap. */
};

struct coal_bed {
    float warmth; /* 1 while it is lit, and down to 0 as it cools. */
    struct random random;
    int coal_count;
    struct coal coals[COALS_MAX];
    struct coal_pixel pixels[COAL_BED_HEIGHT][FRAME_WIDTH_MAX];
};

struct coal_view {
    float opacity; /* 0 to 1. */
    int brightest; /* The palette index of a glow of 1. Indices from 0 to it must run cold to hot.
                    */
};

/* `width` is the frame's. */
void coal_bed_start(struct coal_bed *bed, int width, uint64_t seed, bool lit);

/* Advances the glow by `seconds`, which is at most 0.1. */
void coal_bed_step(struct coal_bed *bed, float seconds, bool lit);

/* Draws the coals in front of the flames that the frame holds. */
void coal_bed_draw(const struct coal_bed *bed, struct coal_view view, struct frame *frame);
