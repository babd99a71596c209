/* A few logs on a grate, in a brick firebox. */
#include "fire/fluid/scenes/wood_fire.h"

/* A slot lists its far end, near end and radius, and how much is burnt at the start. */
static const struct log_slot vga_slots[] = {
    {{-62, 56}, {78, 54}, 14, 0.1f},  {{30, 78}, {-84, 48}, 12, 0.62f},
    {{-26, 82}, {88, 50}, 12, 0.27f}, {{-8, 44}, {-78, 38}, 10, 0.84f},
    {{-66, 42}, {66, 38}, 12, 0.45f},
};

static const struct log_slot portrait_slots[] = {
    {{-46, 62}, {50, 60}, 13, 0.1f},   {{18, 112}, {-48, 50}, 11, 0.62f},
    {{-16, 106}, {50, 52}, 11, 0.27f}, {{2, 52}, {-50, 46}, 9, 0.84f},
    {{-44, 48}, {44, 45}, 11, 0.45f},
};

static const struct log_slot wide_slots[] = {
    {{-10, 56}, {-122, 52}, 13, 0.7f}, {{4, 54}, {124, 54}, 13, 0.18f},
    {{-14, 76}, {-128, 46}, 12, 0.3f}, {{16, 78}, {130, 48}, 12, 0.58f},
    {{-56, 56}, {56, 72}, 12, 0.05f},  {{6, 42}, {-104, 38}, 11, 0.45f},
    {{-4, 40}, {106, 39}, 11, 0.86f},
};

static const struct material_colours colours[MATERIALS] = {
    WOOD_COLOURS,
    [MATERIAL_WALL] = {{25, 8, 4, 0.85f}, {86, 26, 9, 0.85f}, {240, 104, 26, 0.85f}},
    [MATERIAL_FLOOR] = {{25, 10, 4, 0.85f}, {86, 35, 13, 0.85f}, {232, 128, 52, 0.85f}},
    [MATERIAL_ACCENT] = {{25, 10, 4, 0.85f}, {86, 32, 10, 0.85f}, {240, 118, 30, 0.85f}},
};

static const struct recipe recipe = {
    WOOD_FIRE,
    .cracks_per_second = 0.45f,

    .scenery.paint_surround = firebox_surface,
    .scenery.layouts[STAGE_VGA] =
        {
            .base = {0, 27, 118, 17},
            .heart = {0, 55, 76, 38},
            .slots = vga_slots,
            .slot_count = COUNT(vga_slots),
            .flame_height = 120,
            .vigour = 1,
            .bed_scale = 1,
            .wall_half_width = 106,
            .horizon = 40,
        },
    .scenery.layouts[STAGE_PORTRAIT] =
        {
            .base = {0, 34, 80, 17},
            .heart = {0, 70, 50, 46},
            .slots = portrait_slots,
            .slot_count = COUNT(portrait_slots),
            .flame_height = 190,
            .vigour = 1.6f,
            .bed_scale = 0.62f,
            .wall_half_width = 62,
            .horizon = 48,
        },
    .scenery.layouts[STAGE_WIDE] =
        {
            .base = {0, 27, 168, 17},
            .heart = {0, 55, 124, 38},
            .slots = wide_slots,
            .slot_count = COUNT(wide_slots),
            .flame_height = 110,
            .vigour = 0.9f,
            .bed_scale = 1.85f,
            .wall_half_width = 156,
            .horizon = 40,
        },

    .bed.usual_burn_rate = 10.2f,
    .gas.fuel_mixing = 0.028f,
    .air.eddies = {.width = 20, .height = 34, .rise = 3, .churn = 0.06f, .strength = 17},
    .air.breeze = 0.2f,

    .light.reach = 58,
    .light.on_surround = 0.37f,
    .light.room = 0.27f,
    .light.glow = 0.125f,
    .light.from_embers = 0.3f,
    .colours = colours,
};

static const float defaults[FLUID_PARAMS] = {
    WOOD_DEFAULTS,
    [PARAM_FUEL] = 2.4f,
    [PARAM_CONVECTION] = 0.24f,
    [PARAM_FUEL_WIDTH] = 290,
    [PARAM_FUEL_HEIGHT] = 16,
    [PARAM_EXPANSION] = 0.3f,
    [PARAM_TURBULENCE] = 1.4f,
    [PARAM_EMBERS] = 15,
};

const struct fire_model hearth_model = FLUID_MODEL(&recipe, fluid_params, defaults);
