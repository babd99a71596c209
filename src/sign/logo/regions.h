/* Operations on maps, which have one value for each pixel of a raster, row by row. */
#pragma once

#include "vga/frame.h"

enum { JPEG_BLOCK_SIZE = 8 }; /* A JPEG's ringing reaches this many pixels from an edge. */
enum { MAPS_MAX = 12 };

/* The maps of one analysis have the same size, and are freed together. */
struct map_tools {
    int width, height, count;
    int *queue;
    void *maps[MAPS_MAX];
    int map_count;
    bool is_out_of_memory; /* One check after the last map_create() covers all the maps. */
};

struct region {
    int label; /* The label is the index of the first pixel, plus 1. */
    int area;  /* The area counts pixels. */
    struct rect bounds;
};

struct value_range {
    int low, high;
};

void map_tools_init(struct map_tools *tools, int width, int height);
void map_tools_finish(struct map_tools *tools);

/* Returns a map of zeros that lasts until map_tools_finish(), or NULL if out of memory. */
void *map_create(struct map_tools *tools, size_t value_size);

/*
 * Labels the pixels of `members` that are 4-connected to `start`. Pixels that have a label already
 * are left alone, so the region is empty if `start` has one.
 */
struct region flood_fill(const struct map_tools *tools, const bool *members, int start,
                         int *labels);

/* Gives each pixel the index of the nearest of the `sources`, or -1 if there is none. */
void find_nearest_sources(const struct map_tools *tools, const bool *sources, int *nearest);

/* The distance is in pixels, and is infinite if there is no source. */
float distance_to_nearest(const struct map_tools *tools, const int *nearest, int at);

/* A window holds the pixels at most `radius` rows and columns away from pixel `at`. */
struct rect window_around(const struct map_tools *tools, int at, int radius);
struct value_range range_in_window(const struct map_tools *tools, const uint8_t *map, int at,
                                   int radius);

/*
 * Turns contrast with a ground into coverage, both from 0 to 255. Each pixel is measured against
 * the strongest contrast near it, so a pale shape is covered as fully as a bold one and both keep
 * smooth edges. Contrast up to `noise` gives no coverage.
 */
void contrast_to_coverage(const struct map_tools *tools, const uint8_t *contrast, int noise,
                          uint8_t *coverage);
