/* What the viewer can do to a fluid fire: light it, put it out and stir it. */
#pragma once

#include "fire/fluid/state.h"

void fluid_ignite(void *fire);
void fluid_extinguish(void *fire);
void fluid_touch(void *fire, struct fire_touch touch);

/* The stage of a step that follows fluid_ignite(): lights the fuel nearest to the match. */
void fluid_hold_match(struct fluid *fluid);
