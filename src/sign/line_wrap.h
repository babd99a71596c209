/* A phrase broken into centred lines. */
#pragma once

#include "sign/glyph_run.h"

enum { PARAGRAPH_LINES_MAX = 8 };

/* In ems, from the middle of the first baseline. */
struct paragraph {
    struct phrase phrase;
    int lines;
    struct box ink;
};

/* Breaks at newlines, and wherever else it can to stay within `width`, which may be INFINITY. */
void paragraph_wrap(struct paragraph *paragraph, const struct phrase *phrase, float width);

void paragraph_draw(const struct paragraph *paragraph, struct typeface *font, struct pen pen,
                    struct stencil *stencil);

/* A box with no width counts as nothing. */
struct box box_union(struct box a, struct box b);
