/* Operations on maps, which have one value for each pixel of a raster, row by row. */
#pragma once

#include "vga/frame.h"

enum { JPEG_BLOCK_SIZE = 8 }; /* A JPEG's ringing reaches this many pixels from an edge. */

/* The size of the maps, and a queue with room for one map, which the owner frees. */
struct map_tools {
    int width, height, count;
    int *queue;
};

struct region {
    int label; /* The label is the index of the first pixel, plus 1. */
    int area;  /* In pixels. */
    struct rect bounds;
};

/* Returns false if out of memory. */
bool map_tools_init(struct map_tools *tools, int width, int height);

/*
 * Flood fill: labels the pixels of `members` that are 4-connected to `start`. Pixels that have a
 * label already are left alone, so the region is empty if `start` has one.
 */
struct region flood_fill(const struct map_tools *tools, const bool *members, int start,
                         int *labels);

/* Gives each pixel the index of the nearest of the `sources`, or -1 if there is none. */
void find_nearest_sources(const struct map_tools *tools, const bool *sources, int *nearest);

/* The distance is in pixels, and is infinite if there is no source. */
float distance_to_nearest(const struct map_tools *tools, const int *nearest, int at);

/* The pixels at most `radius` rows and columns away from pixel `at`. */
struct rect window_around(const struct map_tools *tools, int at, int radius);

/*
 * Turns contrast with a ground into coverage, both from 0 to 255. Each pixel is measured against
 * the strongest contrast near it, so a pale shape is covered as fully as a bold one and both keep
 * smooth edges. Contrast up to `noise` gives no coverage.
 */
void contrast_to_coverage(const struct map_tools *tools, const uint8_t *contrast, int noise,
                          uint8_t *coverage);
