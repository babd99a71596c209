/* The stage of a step in which the fuel gives off vapour, that burns, and the fire spreads. */
#pragma once

#include "fire/fluid/state.h"

void fluid_burn(struct fluid *fluid, const struct step *step);
