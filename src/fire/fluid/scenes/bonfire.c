/* A tall, wild fire on a stack of poles, in a ring of stones at night. */
#include "fire/fluid/scenes/wood_fire.h"

/* A slot lists its far end, near end and radius, and how much is burnt at the start. */
static const struct log_slot slots[] = {
    {{16, 80}, {-38, 36}, 7, 0.55f}, {{-14, 72}, {44, 36}, 8, 0.3f},
    {{14, 50}, {-70, 30}, 9, 0.8f},  {{-20, 44}, {70, 29}, 9, 0.42f},
    {{20, 70}, {-60, 25}, 9, 0.18f}, {{-14, 78}, {58, 24}, 8, 0.68f},
    {{30, 40}, {-34, 19}, 8, 0.9f},  {{-8, 76}, {28, 19}, 7.5f, 0.06f},
};

static const struct log_slot portrait_slots[] = {
    {{8, 104}, {-26, 48}, 6, 0.55f},    {{-6, 106}, {28, 48}, 6, 0.33f},
    {{0, 62}, {-50, 41}, 7, 0.77f},     {{-2, 60}, {50, 40}, 7, 0.44f},
    {{10, 96}, {-44, 36}, 7, 0.22f},    {{-10, 98}, {44, 35}, 7, 0.66f},
    {{6, 104}, {-20, 31}, 6.5f, 0.89f}, {{-5, 100}, {22, 31}, 6.5f, 0.11f},
};

static const struct material_colours colours[MATERIALS] = {
    WOOD_COLOURS,
    [MATERIAL_WALL] = {{15, 12, 20, 0}, {86, 26, 9, 0.85f}, {240, 108, 28, 0.85f}},
    [MATERIAL_FLOOR] = {{23, 11, 5, 0.85f}, {84, 37, 13, 0.85f}, {232, 130, 44, 0.85f}},
    [MATERIAL_ACCENT] = {{18, 22, 38, 0}, {78, 84, 106, 0}, {225, 228, 240, 0}},
};

/* A wide frame shows more of the clearing. */
#define LANDSCAPE                                                                                  \
    {                                                                                              \
        .base = {0, 27, 90, 16}, .heart = {0, 50, 58, 40}, .slots = slots,                         \
        .slot_count = COUNT(slots), .flame_height = 135, .vigour = 1, .bed_scale = 1,              \
        .horizon = 62,                                                                             \
    }

static const struct recipe recipe = {
    WOOD_FIRE,
    .cracks_per_second = 0.9f,

    .scenery.paint_surround = campsite_surface,
    .scenery.layouts[STAGE_VGA] = LANDSCAPE,
    .scenery.layouts[STAGE_WIDE] = LANDSCAPE,
    .scenery.layouts[STAGE_PORTRAIT] =
        {
            .base = {0, 39, 68, 15},
            .heart = {0, 66, 42, 44},
            .slots = portrait_slots,
            .slot_count = COUNT(portrait_slots),
            .flame_height = 200,
            .vigour = 1.5f,
            .bed_scale = 0.73f,
            .horizon = 84,
        },

    .bed.usual_burn_rate = 8.5f,
    .gas.fuel_mixing = 0.027f,
    .air.eddies = {.width = 22, .height = 32, .rise = 3.2f, .churn = 0.06f, .strength = 22},
    .air.breeze = 0.6f,

    .light.reach = 64,
    .light.on_surround = 0.66f,
    .light.room = 0.22f,
    .light.glow = 0.18f,
    .light.from_embers = 0.25f,
    .colours = colours,
};

static const float defaults[FLUID_PARAMS] = {
    WOOD_DEFAULTS,
    [PARAM_FUEL] = 2.3f,
    [PARAM_CONVECTION] = 0.28f,
    [PARAM_FUEL_WIDTH] = 250,
    [PARAM_FUEL_HEIGHT] = 20,
    [PARAM_EXPANSION] = 0.4f,
    [PARAM_TURBULENCE] = 1.5f,
    [PARAM_EMBERS] = 120,
};

const struct fire_model bonfire_model = FLUID_MODEL(&recipe, fluid_params, defaults);
