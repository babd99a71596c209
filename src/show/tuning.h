/* The parameter values of all scenes, and the ways in which they may change. */
#pragma once

#include "show/scene_list.h"

/* The value of every parameter of every scene. */
struct tuning {
    float values[SCENE_COUNT][PARAMS_MAX];
};

/* Both restore the defaults. */
void tuning_reset_scene(struct tuning *tuning, int scene);
void tuning_reset(struct tuning *tuning);

/* True if the value is in range and, for a discrete parameter, on a step. False for NaN. */
bool param_accepts(const struct param *param, float value);

/* The value after `steps` key presses (negative for down), clamped to the range. */
float param_add_steps(const struct param *param, float value, int steps);
