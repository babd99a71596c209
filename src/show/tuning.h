/* The parameter values of all scenes, and the ways in which they may change. */
#pragma once

#include "show/scene_list.h"

struct tuning {
    float values[SCENE_COUNT][PARAMS_MAX];
};

void tuning_reset_scene(struct tuning *tuning, int scene);
void tuning_reset(struct tuning *tuning);

/* Returns true if the value is in range and, for a discrete parameter, on a step. NaN is not. */
bool param_accepts(const struct param *param, float value);

/* Returns the value after `steps` key presses, negative for down, clamped to the range. */
float param_add_steps(const struct param *param, float value, int steps);
