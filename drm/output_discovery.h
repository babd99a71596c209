/* Brings a display's cards and outputs into line with the hardware that is there now. */
#pragma once

#include "drm/display.h"

/* Sets the state and the trouble. Returns true if a card was busy and is worth another try. */
bool scan_display(struct display *display, enum probing probing);

void scan_drop_output(struct display *display, int index);
void scan_drop_card(struct display *display, int index);
