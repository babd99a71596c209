/* Measures and draws single glyphs with FreeType. y grows downwards from the baseline. */
#pragma once

#include "sign/text/font_set.h"
#include "vga/stencil.h"

/* A box's edges are in ems. A box of no width is empty, wherever it lies. */
struct box {
    float left, top, right, bottom;
};

struct glyph {
    FT_Face face;
    unsigned index;
};

struct glyph_metrics {
    float advance; /* Like the ink, the advance is in ems. */
    struct box ink;
};

/* A pen gives a position in the frame and the size of an em, all in frame pixels. */
struct pen {
    float x, y;
    float em_width, em_height;
};

struct glyph_image {
    struct rect area;   /* The area is in the frame's coordinates. */
    uint8_t coverage[]; /* The rows follow each other without padding. */
};

struct box box_union(struct box a, struct box b);

/* A damaged glyph has no ink and no advance. */
struct glyph_metrics glyph_measure(struct glyph glyph);

/* Returns an image for the caller to free, or NULL if the glyph is damaged or memory runs out. */
struct glyph_image *glyph_render(struct glyph glyph, struct pen pen);

/* Adds the image, moved by whole pixels, to the coverage and the bounds. `image` may be NULL. */
void glyph_image_draw(const struct glyph_image *image, int dx, int dy, struct stencil *stencil);
