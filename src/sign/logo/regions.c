#include "sign/logo/regions.h"

#include <math.h>
#include <stdlib.h>

#include "vga/geometry.h"

enum { RINGING_RATIO = 4 }; /* Ringing is at least this many times fainter than its edge. */

void map_tools_init(struct map_tools *tools, int width, int height)
{
    *tools = (struct map_tools){.width = width, .height = height, .count = width * height};
    tools->queue = map_create(tools, sizeof *tools->queue);
}

void map_tools_finish(struct map_tools *tools)
{
    while (tools->map_count > 0)
        free(tools->maps[--tools->map_count]);
}

void *map_create(struct map_tools *tools, size_t value_size)
{
    void *map = calloc((size_t)tools->count, value_size);

    assert(tools->map_count < MAPS_MAX);
    tools->maps[tools->map_count++] = map;
    tools->is_out_of_memory |= !map;
    return map;
}

/* At the border, the pixel itself stands in for a missing neighbour. */
static void find_neighbours(const struct map_tools *tools, int at, int neighbours[4])
{
    int x = at % tools->width;

    neighbours[0] = x > 0 ? at - 1 : at;
    neighbours[1] = x < tools->width - 1 ? at + 1 : at;
    neighbours[2] = at >= tools->width ? at - tools->width : at;
    neighbours[3] = at < tools->count - tools->width ? at + tools->width : at;
}

struct region flood_fill(const struct map_tools *tools, const bool *members, int start, int *labels)
{
    struct region region = {.label = start + 1};

    if (!members[start] || labels[start])
        return region;
    labels[start] = region.label;
    tools->queue[region.area++] = start;
    for (int done = 0; done < region.area; done++) {
        int at = tools->queue[done], neighbours[4];

        region.bounds = rect_union(region.bounds, window_around(tools, at, 0));
        find_neighbours(tools, at, neighbours);
        for (int i = 0; i < 4; i++) {
            if (members[neighbours[i]] && !labels[neighbours[i]]) {
                labels[neighbours[i]] = region.label;
                tools->queue[region.area++] = neighbours[i];
            }
        }
    }
    return region;
}

static int squared_distance(const struct map_tools *tools, int from, int to)
{
    int dx = from % tools->width - to % tools->width, dy = from / tools->width - to / tools->width;

    return dx * dx + dy * dy;
}

/* The search is breadth-first, and each pixel takes the nearest of its neighbours' sources. */
void find_nearest_sources(const struct map_tools *tools, const bool *sources, int *nearest)
{
    int queued = 0;

    for (int at = 0; at < tools->count; at++) {
        nearest[at] = sources[at] ? at : -1;
        if (sources[at])
            tools->queue[queued++] = at;
    }
    for (int done = 0; done < queued; done++) {
        int source = nearest[tools->queue[done]], neighbours[4];

        find_neighbours(tools, tools->queue[done], neighbours);
        for (int i = 0; i < 4; i++) {
            int at = neighbours[i];

            if (nearest[at] < 0)
                tools->queue[queued++] = at;
            else if (nearest[at] == at || squared_distance(tools, at, nearest[at]) <=
                                              squared_distance(tools, at, source))
                continue;
            nearest[at] = source;
        }
    }
}

float distance_to_nearest(const struct map_tools *tools, const int *nearest, int at)
{
    return nearest[at] < 0 ? INFINITY : sqrtf((float)squared_distance(tools, at, nearest[at]));
}

struct rect window_around(const struct map_tools *tools, int at, int radius)
{
    return rect_intersection(
        rect_grown((struct rect){at % tools->width, at / tools->width, 1, 1}, radius),
        (struct rect){0, 0, tools->width, tools->height});
}

struct value_range range_in_window(const struct map_tools *tools, const uint8_t *map, int at,
                                   int radius)
{
    struct rect window = window_around(tools, at, radius);
    struct value_range range = {UINT8_MAX, 0};

    for (int y = window.y; y < window.y + window.height; y++) {
        for (int x = window.x; x < window.x + window.width; x++) {
            range.low = min_int(range.low, map[y * tools->width + x]);
            range.high = max_int(range.high, map[y * tools->width + x]);
        }
    }
    return range;
}

static uint8_t coverage_at(const struct map_tools *tools, const uint8_t *contrast, int at,
                           int noise)
{
    struct value_range near = range_in_window(tools, contrast, at, 2);
    int full = max_int(near.high, max_int(noise + noise / 2, 1));

    /* A JPEG scatters faint specks round a bold edge, as far as its blocks reach. */
    if (near.high < UINT8_MAX / RINGING_RATIO && near.low <= noise &&
        range_in_window(tools, contrast, at, JPEG_BLOCK_SIZE).high > RINGING_RATIO * near.high)
        return 0;

    /* The lowest and the highest eighth are flattened, which removes the rest of the noise. */
    return (uint8_t)clamp_int((contrast[at] * UINT8_MAX / full - 32) * 4 / 3, 0, UINT8_MAX);
}

void contrast_to_coverage(const struct map_tools *tools, const uint8_t *contrast, int noise,
                          uint8_t *coverage)
{
    for (int at = 0; at < tools->count; at++)
        coverage[at] = contrast[at] > noise ? coverage_at(tools, contrast, at, noise) : 0;
}
