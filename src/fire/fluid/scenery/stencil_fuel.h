/* Words, a clock or a logo as solid fuel. */
#pragma once

#include "fire/fluid/scenery/sprites.h"
#include "vga/stencil.h"

/*
 * Paints the sprite, which must have room for the whole frame, and fits its box to the stencil.
 * `opening` is how far its vents are open, from 0 to 1.
 */
void stencil_fuel_paint(struct sprites *sprites, int sprite, const struct stencil *stencil,
                        float opening);
