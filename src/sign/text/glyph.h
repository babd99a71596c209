/* Measures and draws single glyphs with FreeType. y grows downwards from the baseline. */
#pragma once

#include "sign/text/font_set.h"
#include "vga/stencil.h"

/* Its edges are in ems. A box of no width is empty, wherever it lies. */
struct box {
    float left, top, right, bottom;
};

struct glyph {
    FT_Face face;
    unsigned index;
};

struct glyph_metrics {
    float advance; /* In ems. */
    struct box ink;
};

/* A position in the frame, and the size of an em there, all in frame pixels. */
struct pen {
    float x, y;
    float em_width, em_height;
};

struct glyph_image {
    struct rect area;   /* The pixels of the frame that the image covers. */
    uint8_t coverage[]; /* The rows follow each other without padding. */
};

struct box box_union(struct box a, struct box b);

/* A damaged glyph has no ink and no advance. */
struct glyph_metrics glyph_measure(struct glyph glyph);

/* The caller frees the result. It is NULL if the glyph is damaged or memory has run out. */
struct glyph_image *glyph_render(struct glyph glyph, struct pen pen);

/* Adds the image, moved by whole pixels, to the coverage and the bounds. `image` may be NULL. */
void glyph_image_draw(const struct glyph_image *image, int dx, int dy, struct stencil *stencil);
