/* A few logs on a bed of coals, burning calmly. */
#include "fire/fluid/fluid.h"
#include "fire/fluid/scenery/log_pile.h"

static const struct log logs[] = {
    {270, 134, 84, 147, 12, 13, 0.35f, 0.47f, 1.3f},
    {284, 168, 150, 124, 17, 13, 0.8f, 0.48f, 0.75f},
    {36, 158, 194, 124, 21, 14, 0.65f, 0.43f, 0.72f},
    {236, 176, 66, 171, 14, 13, 0.55f, 0.34f, 0.55f},
};

static const struct seam seams[] = {
    {46, 144, 175, 122, 0.95f},
    {150, 126, 278, 135, 0.95f},
    {64, 161, 256, 166, 0.85f},
    {64, 185, 244, 190, 0.72f},
};

static const struct pile pile = {
    .heart = {160, 160, 98, 52},
    .coals = {160, 187, 158, 24},
    .logs = logs,
    .log_count = COUNT(logs),
    .drag = 0.08f,
    .seams = seams,
    .seam_count = COUNT(seams),
    .coal_seam = {10, 190, 310, 190, 0.62f},
};

static void build(struct scenery *scenery, uint32_t seed, bool lettered)
{
    pile_paint(&pile, scenery, seed, !lettered);
}

static void lay_fuel(struct layer *vents, float width, float height, bool lettered)
{
    pile_open(&pile, vents, width, height, !lettered);
}

static const struct recipe recipe = {
    .build = build,
    .lay_fuel = lay_fuel,

    .bed.match_x = 160,
    .bed.match_y = 170,
    .bed.min_fuel_share = 0.12f,
    .bed.flicker = 0.4f,
    .bed.pace = 1.4f,
    .bed.oxygen_displaced = 0.25f,
    .bed.blaze = 36,
    .bed.ember_life = 900,
    .bed.smouldering = 1.1f,
    .bed.smoking_core = 0.68f,

    .gas.cooling = 0.045f,
    .gas.airing = 0.028f,
    .gas.fuel_airing = 0.042f,
    .gas.fuel_loss = 0.012f,
    .gas.sooting_fuel = 3,
    .gas.sooting = 0.145f,
    .gas.soot_loss = 0.05f,
    .gas.soot_burning = 1.5f,
    .gas.smoking = 0.055f,
    .gas.smoke_loss = 0.012f,
    .gas.smoke_burning = 0.12f,
    .gas.trace = 0.004f,

    .air.eddies[0] = {.width = 24, .height = 26, .rise = 2.4f, .churn = 0.04f, .strength = 8},
    .air.eddies[1] = {.width = 7, .height = 9, .rise = 3, .churn = 0.1f, .strength = 3.5f},
    .air.calm_row = 160,
    .air.wild_row = 110,
    .air.calm = 0.7f,
    .air.gustiness = 0.8f,
    .air.breeze = 0.2f,
    .air.full_wind = 3,

    .letters.fuel = 0.48f,
    .letters.min_fuel_share = 0.15f,
    .letters.drag = 0.07f,

    .look.edge_soot = 0.12f,
    .look.body_soot = 2.2f,
    .look.edge = 0.13f,
    .look.rim = 0.2f,
    .look.body = 0.31f,
    .look.fold = 0.36f,
    .look.occlusion_variation = 0.85f,
    .look.breathing = 0.04f,
};

static const float defaults[FLUID_PARAMS] = {
    [PARAM_OXYGEN] = 1,
    [PARAM_FUEL] = 2.4f,
    [PARAM_COMBUSTIBILITY] = 2.8f,
    [PARAM_MAX_BURN_RATE] = 0.14f,
    [PARAM_ENERGY_BARRIER] = 0.01f,
    [PARAM_LIGHT_GAIN] = 0.95f,
    [PARAM_LIGHT_OFFSET] = 0,
    [PARAM_EXOTHERMICNESS] = 2,
    [PARAM_DAMPING] = 0.03f,
    [PARAM_WARMING] = 1,
    [PARAM_UPDRAUGHT] = 0.4f,
    [PARAM_DT] = 1,
    [PARAM_RADIATION] = 0.02f,
    [PARAM_CONVECTION] = 0.24f,
    [PARAM_FUEL_WIDTH] = 290,
    [PARAM_FUEL_HEIGHT] = 16,
    [PARAM_EXPANSION] = 0.3f,
    [PARAM_SMOKE] = 1,
    [PARAM_EXPOSURE] = 1,
    [PARAM_TURBULENCE] = 1.4f,
    [PARAM_WIND] = 0,
    [PARAM_EMBERS] = 15,
};

const struct fire_model hearth_model = FLUID_MODEL(&recipe, defaults);
