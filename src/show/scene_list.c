#include "show/scene_list.h"

const struct scene scenes[SCENE_COUNT] = {
    {"hearth", "logs burning in a fireplace", &hearth_model},
    {"bonfire", "a tall, wild fire with sparks", &bonfire_model},
    {"candle", "one steady flame", &candle_model},
    {"classic", "the demoscene fire of the 1990s", &classic_model},
};
