/* The text that is drawn over the fire: a caption, a parameter with its bar, or the help page. */
#pragma once

#include "show/key_table.h"
#include "vga/dac.h"

enum { READOUT_LINES = 14, READOUT_COLUMNS = 51 };

struct readout {
    int line_count;
    char lines[READOUT_LINES][READOUT_COLUMNS + 1]; /* ASCII. */
    bool has_bar;                                   /* A bar is drawn under the lines. */
    float bar;                                      /* How full it is, 0 to 1. */
};

/* The help page, which lists the keys that this kind of device has. */
struct readout readout_help(enum key_device device);

/* The two palette entries that the readout is drawn with. */
struct readout_colours {
    uint8_t background;
    uint8_t foreground;
};

/*
 * Picks the darkest and the brightest entry. If they are too alike for text to be read, it changes
 * them to black and white in the palette.
 */
struct readout_colours readout_choose_colours(struct palette *palette);

/* Draws it in a box at the top centre of the frame. */
void readout_draw(const struct readout *readout, struct readout_colours colours,
                  struct frame *frame);

/* Draws the mouse pointer, a small cross, around this pixel. */
void readout_draw_pointer(int x, int y, struct readout_colours colours, struct frame *frame);
