/* Glyphs from FreeType. Lengths are in ems, and y grows downwards from the baseline. */
#pragma once

#include <wchar.h>

#include "vga/stencil.h"

struct box {
    float left, top, right, bottom;
};

struct glyph {
    unsigned index;
    float advance;
    struct box ink; /* has no width for a space */
};

/* A place in the frame, and the frame pixels to an em. */
struct pen {
    float x, y;
    float em_width, em_height;
};

struct typeface;

/* A NULL path means a bold system font. Logs the cause and returns NULL on failure. */
struct typeface *typeface_open(const char *path);
void typeface_close(struct typeface *font);

const char *typeface_path(const struct typeface *font);

/* False if the font has no outline for `character`. */
bool typeface_find(struct typeface *font, wchar_t character, struct glyph *glyph);
float typeface_kerning(struct typeface *font, unsigned left, unsigned right);

/* Adds to the stencil's cover; its bounds are left to the caller. */
void typeface_draw(struct typeface *font, unsigned index, struct pen pen, struct stencil *stencil);
