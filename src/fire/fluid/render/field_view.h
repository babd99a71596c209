/* The views that show one species of the gas in place of the picture. */
#pragma once

#include "fire/fire.h"
#include "fire/fluid/solver/gas.h"

/* Shows `offset + gain * species`, from 0 to 1, for whichever sheet has more of the species. */
void field_view_draw(const struct grid *grid, const struct gas sheets[SHEETS], enum species species,
                     float offset, float gain, struct frame *frame);

void field_view_palette(struct palette *palette, enum fire_view view);
