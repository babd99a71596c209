/* The colours of a palette file, in the file's order, with 8 bits a channel. */
#pragma once

#include <math.h>
#include <string.h>

#include "vga/palette.h"

/* A list has room for this many colours, and for one more for every three bytes of its file. */
enum { COLOUR_LIST_BASE_CAPACITY = 2048 };

struct colour_list {
    struct colour *colours;
    size_t count;
    bool may_be_padded; /* A file that says exactly where its colours end has no padding. */
};

/* Each channel runs from 0 to 1. */
struct srgb {
    float red, green, blue;
};

static inline void colour_list_add(struct colour_list *list, struct colour colour)
{
    list->colours[list->count++] = colour;
}

static inline uint8_t unit_to_byte(float value)
{
    return (uint8_t)lroundf(clamp_float(value, 0, 1) * UINT8_MAX);
}

/* Values out of range are clamped. */
static inline void colour_list_add_rgb(struct colour_list *list, struct srgb rgb)
{
    colour_list_add(list, (struct colour){unit_to_byte(rgb.red), unit_to_byte(rgb.green),
                                          unit_to_byte(rgb.blue)});
}

/* Counts the entries at the end of the list that are exactly `colour`. */
static inline size_t colour_list_trailing(const struct colour_list *list, struct colour colour)
{
    size_t run = 0;

    while (run < list->count &&
           memcmp(&list->colours[list->count - 1 - run], &colour, sizeof colour) == 0)
        run++;
    return run;
}
