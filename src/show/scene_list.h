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
