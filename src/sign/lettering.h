/* Paints the words and the clock of a sign that stands above the fire. */
#pragma once

#include "sign/text/paragraph.h"
#include "vga/overlay.h"

enum { LETTERING_COLOURS = 11 }; /* Lettering takes the overlay's first colours. */

void lettering_set_colours(struct overlay *overlay);

/*
 * Paints `ink`, in which `paragraph` has been drawn at `pen`, over what the overlay holds. The
 * overlay's bounds grow to include it.
 */
void lettering_paint(const struct stencil *ink, const struct paragraph *paragraph, struct pen pen,
                     struct overlay *overlay);

/* Draws a thin rule on either side of a single line, if there is room in `width` pixels. */
void lettering_draw_rules(const struct paragraph *line, struct pen pen, int width,
                          struct overlay *overlay);
