/* The stage of a step in which wood cracks and settles, and sparks fly. */
#pragma once

#include "fire/fluid/state.h"

/* Each burst of sparks is also an event in the fire's activity, so that it can be heard. */
void fluid_throw_sparks(struct fluid *fluid, const struct step *step, const struct pile_news *news);
