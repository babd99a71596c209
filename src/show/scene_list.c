#include "show/scene_list.h"

const struct scene scenes[SCENE_COUNT] = {
    {.name = "hearth", .help = "logs burning in a fireplace", .model = &hearth_model},
    {.name = "bonfire", .help = "a tall, wild fire with sparks", .model = &bonfire_model},
    {.name = "candle", .help = "one steady flame", .model = &candle_model},
    {.name = "classic", .help = "the demoscene fire of the 1990s", .model = &classic_model},
};
