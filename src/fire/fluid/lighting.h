/* The stage of a step in which the fire lights its scenery. */
#pragma once

#include "fire/fluid/state.h"

/*
 * Lights the rows whose turn it is, and those of `moved`. The solid fuel is composed for that, so
 * the same rows of the vent maps are brought up to date.
 */
void fluid_light(struct fluid *fluid, const struct step *step, struct rect moved);
