/* The stages of a step that work out how the air moves. */
#pragma once

#include "fire/fluid/state.h"

/* Forces, advection and projection. `dt` is the time since the air was last moved. */
void fluid_move_air(struct fluid *fluid, const struct fire_controls *controls, float dt);

/* Adds eddies to the air's velocity, and finds where each pixel's gas was a step ago. */
void fluid_trace_back(struct fluid *fluid, const float *values);
