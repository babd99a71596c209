/* The controls of every fluid scene: Hugo Elias's sixteen in his order, then ours. */
#pragma once

#include "fire/fire.h"

enum fluid_param {
    PARAM_OXYGEN,
    PARAM_FUEL,
    PARAM_COMBUSTIBILITY,
    PARAM_MAX_BURN_RATE,
    PARAM_ENERGY_BARRIER,
    PARAM_LIGHT_GAIN,
    PARAM_LIGHT_OFFSET,
    PARAM_EXOTHERMICNESS,
    PARAM_DAMPING,
    PARAM_WARMING,
    PARAM_UPDRAUGHT,
    PARAM_DT,
    PARAM_RADIATION,
    PARAM_CONVECTION,
    PARAM_FUEL_WIDTH,
    PARAM_FUEL_HEIGHT,
    PARAM_EXPANSION,
    PARAM_SMOKE,
    PARAM_EXPOSURE,
    PARAM_TURBULENCE,
    PARAM_WIND,
    PARAM_EMBERS,
    FLUID_PARAMS,
};

_Static_assert((int)FLUID_PARAMS <= PARAMS_MAX, "the show has room for every parameter");

extern const struct param fluid_params[FLUID_PARAMS];
