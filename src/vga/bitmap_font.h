/* The 5x7 capitals of the readout and the menu. < > { } are arrows: left, right, up and down. */
#pragma once

#include "vga/frame.h"

enum { GLYPH_HEIGHT = 7, GLYPH_ADVANCE = 6 };

/* Draws ASCII with its top left at x, y, clipped to the frame. Unknown characters are blank. */
void bitmap_font_draw(struct frame *frame, int x, int y, const char *text, uint8_t ink);
