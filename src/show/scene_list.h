/* The scenes, in the order of their number keys. */
#pragma once

#include "fire/fire.h"

enum { SCENE_COUNT = 4 };

struct scene {
    const char *name;
    const char *help;
    const struct fire_model *model;
};

extern const struct scene scenes[SCENE_COUNT];

/* The value of every parameter of every scene. */
struct tuning {
    float values[SCENE_COUNT][PARAMS_MAX];
};

void tuning_reset_scene(struct tuning *tuning, int scene);
void tuning_reset(struct tuning *tuning);

bool param_accepts(const struct param *param, float value);

/* The value after so many key presses, kept within the range. */
float param_add_steps(const struct param *param, float value, int steps);
