/* The stages of a step that move the air, and the gas with it. */
#pragma once

#include "fire/fluid/state.h"

/* Works out where the solid fuel drags on the air, and where its vapour swells. */
void fluid_place_obstacles(struct fluid *fluid);

void fluid_move_air(struct fluid *fluid, const struct step *step);
void fluid_move_gas(struct fluid *fluid, const struct step *step);
