/* Turns a fluid fire into a frame and a palette. See struct fire_model for both contracts. */
#pragma once

#include "fire/fire.h"

void fluid_draw(void *fire, const struct fire_controls *controls, struct frame *frame);
void fluid_build_palette(const struct fire_model *model, const struct fire_controls *controls,
                         const struct palette *ramp, struct palette *palette);
