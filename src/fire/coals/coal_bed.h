/* A heap of glowing coals along the bottom of the frame, for the cellular fires. */
#pragma once

#include "base/random.h"
#include "vga/frame.h"

enum {
    COAL_BED_ROWS = 30, /* The height of the heap at most, in pixels. */
    COAL_WIDTH = 13,    /* The mean size of a coal, in pixels. */
    COAL_HEIGHT = 6,
    COAL_COLUMNS = FRAME_WIDTH_MAX / COAL_WIDTH + 2,
    COAL_COUNT = COAL_COLUMNS * (COAL_BED_ROWS / COAL_HEIGHT),
};

struct coal {
    float glow;    /* 0 when cold, about 1 at its brightest. */
    float target;  /* The glow that it is drifting towards while the bed is lit. */
    float hottest; /* The highest target, 0 to 1. It is lower at the rim of the heap. */
};

struct coal_pixel {
    uint8_t coal;  /* An index into coals. */
    uint8_t shade; /* The share of that coal's glow, 1 to 255, or 0 above the heap. */
};

struct coal_bed {
    int width;    /* In pixels. */
    float warmth; /* 1 while it is lit, and down to 0 as it cools. */
    struct random random;
    struct coal coals[COAL_COUNT];
    struct coal_pixel pixels[COAL_BED_ROWS][FRAME_WIDTH_MAX];
};

struct coal_view {
    float opacity; /* 0 to 1. */
    int brightest; /* The palette index of a glow of 1. Indices from 0 to it must run cold to hot.
                    */
};

void coal_bed_start(struct coal_bed *bed, int width, uint64_t seed, bool lit);

/* Advances the glow by `seconds`, which is at most 0.1. */
void coal_bed_step(struct coal_bed *bed, float seconds, bool lit);

/* Draws the coals over the flames that the frame holds, which still show in front of the top ones.
 */
void coal_bed_draw(const struct coal_bed *bed, struct coal_view view, struct frame *frame);
