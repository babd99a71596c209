/* What the show says to the user: a caption, a parameter with its bar, or the help page. */
#pragma once

#include "vga/dac.h"

enum { READOUT_LINES = 14, READOUT_COLUMNS = 51 };

struct readout {
    int line_count;
    char lines[READOUT_LINES][READOUT_COLUMNS + 1];
    bool has_bar;
    float bar; /* 0 to 1 */
};

extern const struct readout readout_help;

/* The two entries that the readout is drawn with. */
struct inks {
    uint8_t paper, ink;
};

/* Picks the darkest and the brightest entry; if they are too alike, makes them black and white. */
struct inks readout_claim_inks(struct palette *palette);

void readout_draw(const struct readout *readout, struct inks inks, struct frame *frame);
void readout_draw_pointer(int x, int y, struct inks inks, struct frame *frame);
