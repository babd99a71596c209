/* Arithmetic on pixels and rectangles. */
#pragma once

#include "vga/frame.h"

static inline int divide_up(int dividend, int divisor)
{
    return (dividend + divisor - 1) / divisor;
}

/* The bounding box of both. A rectangle of width 0 is empty, wherever it lies. */
static inline struct rect rect_union(struct rect a, struct rect b)
{
    if (!a.width || !b.width)
        return a.width ? a : b;

    int x = min_int(a.x, b.x), y = min_int(a.y, b.y);
    return (struct rect){x, y, max_int(a.x + a.width, b.x + b.width) - x,
                         max_int(a.y + a.height, b.y + b.height) - y};
}
