/* The parameter values of all scenes, and the ways in which they may change. */
#pragma once

#include "show/scene_list.h"

/* The value of every parameter of every scene. */
struct tuning {
    float values[SCENE_COUNT][PARAMS_MAX];
};

void tuning_reset_scene(struct tuning *tuning, int scene);
void tuning_reset(struct tuning *tuning);

bool param_accepts(const struct param *param, float value);

/* The value after so many key presses, kept within the range. */
float param_add_steps(const struct param *param, float value, int steps);
