/* Tells the shape in a picture from its background. */
#pragma once

#include "formats/image/image_reader.h"
#include "vga/frame.h"

struct silhouette {
    const struct image *image;
    bool by_colour; /* false: by alpha alone */
    struct rgba background;
    uint8_t coverage[UINT8_MAX + 1]; /* for each degree of standing out */
    struct rect bounds;              /* empty if the picture shows nothing */
};

/* The image must outlive the result. */
struct silhouette silhouette_find(const struct image *image);

/* 0 in the background, 255 well inside the shape. */
int silhouette_cover(const struct silhouette *silhouette, int x, int y);
