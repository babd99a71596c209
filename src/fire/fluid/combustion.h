/* The stage of a step that advects, feeds and burns the gas. */
#pragma once

#include "fire/fluid/state.h"

void fluid_burn(struct fluid *fluid, const float *values);
