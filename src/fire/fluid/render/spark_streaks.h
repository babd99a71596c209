/* Draws each spark as the streak that it leaves while a camera's shutter is open. */
#pragma once

#include "fire/fluid/solver/sparks.h"

/* `shutter` is in ticks. */
void sparks_draw(const struct grid *grid, const struct sparks *sparks, float shutter,
                 struct frame *frame);
