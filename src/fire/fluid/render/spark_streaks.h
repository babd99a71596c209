/* Draws each spark as the streak that a camera would see. */
#pragma once

#include "fire/fluid/solver/sparks.h"

void sparks_draw(const struct sparks *sparks, struct frame *frame);
