/* The fluid scenes' parameters. The plain ones come first, then Hugo Elias's sixteen in order. */
#pragma once

#include "fire/fire.h"

enum fluid_param {
    PARAM_SIZE,
    PARAM_SPEED,
    PARAM_SURROUND,
    PARAM_GLOW,
    PARAM_LOG_LIFE,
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

/* A scene without logs lacks `log-life`, so its later parameters each come one place earlier. */
#define WITHOUT_LOGS(param) ((param) - ((param) > PARAM_LOG_LIFE))

extern const struct param fluid_params[FLUID_PARAMS];
extern const struct param fluid_params_without_logs[WITHOUT_LOGS(FLUID_PARAMS)];

/* These values are indexed by enum fluid_param, even for a scene that lacks `log-life`. */
struct fluid_values {
    float of[FLUID_PARAMS];
};

struct fluid_values fluid_values_of(const struct fire_model *model,
                                    const struct fire_controls *controls);
