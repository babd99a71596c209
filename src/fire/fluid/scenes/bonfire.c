/* A tall, wild fire on a stack of poles. */
#include "fire/fluid/fluid.h"
#include "fire/fluid/scenery/log_pile.h"

static const struct log logs[] = {
    {88, 184, 176, 128, 4, 3, 0.3f, 0.6f, 0.55f},   {238, 184, 140, 130, 4, 3, 0.3f, 0.6f, 0.55f},
    {146, 186, 168, 110, 4, 3, 0.5f, 0.55f, 0.5f},  {184, 186, 146, 114, 4, 3, 0.5f, 0.55f, 0.5f},
    {34, 187, 120, 172, 7, 6, 0.6f, 0.5f, 0.7f},    {288, 189, 204, 175, 6, 5, 0.6f, 0.5f, 0.7f},
    {66, 191, 150, 142, 7, 4, 0.6f, 0.5f, 0.7f},    {258, 192, 172, 146, 7, 4, 0.6f, 0.5f, 0.7f},
    {110, 193, 178, 118, 7, 4, 0.8f, 0.45f, 0.75f}, {214, 194, 152, 124, 7, 4, 0.8f, 0.45f, 0.75f},
    {160, 195, 158, 150, 6, 4, 0.9f, 0.45f, 0.7f},
};

static const struct seam seams[] = {
    {24, 186, 296, 186, 0.75f},
    {56, 180, 176, 138, 1},
    {144, 138, 264, 180, 1},
    {122, 128, 198, 128, 0.82f},
};

static const struct pile pile = {
    .heart = {160, 168, 78, 56},
    .coals = {160, 193, 155, 19},
    .logs = logs,
    .log_count = COUNT(logs),
    .drag = 0.035f,
    .seams = seams,
    .seam_count = COUNT(seams),
    .coal_seam = {10, 193, 310, 193, 0.55f},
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
    .bed.match_y = 184,
    .bed.min_fuel_share = 0.15f,
    .bed.flicker = 0.5f,
    .bed.pace = 1.8f,
    .bed.oxygen_displaced = 0.25f,
    .bed.blaze = 38,
    .bed.ember_life = 900,
    .bed.smouldering = 1,
    .bed.smoking_core = 0.7f,

    .gas.cooling = 0.04f,
    .gas.airing = 0.022f,
    .gas.fuel_airing = 0.04f,
    .gas.fuel_loss = 0.012f,
    .gas.sooting_fuel = 3,
    .gas.sooting = 0.15f,
    .gas.soot_loss = 0.06f,
    .gas.soot_burning = 1.5f,
    .gas.smoking = 0.055f,
    .gas.smoke_loss = 0.012f,
    .gas.smoke_burning = 0.12f,
    .gas.trace = 0.005f,

    .air.eddies[0] = {.width = 24, .height = 26, .rise = 3.5f, .churn = 0.05f, .strength = 13},
    .air.eddies[1] = {.width = 7, .height = 9, .rise = 4.2f, .churn = 0.13f, .strength = 5},
    .air.calm_row = 175,
    .air.wild_row = 125,
    .air.calm = 0.5f,
    .air.gustiness = 0.7f,
    .air.breeze = 0.2f,
    .air.full_wind = 3,

    .letters.fuel = 0.45f,
    .letters.min_fuel_share = 0.15f,
    .letters.drag = 0.06f,

    .look.edge_soot = 0.12f,
    .look.body_soot = 2.2f,
    .look.edge = 0.13f,
    .look.rim = 0.2f,
    .look.body = 0.3f,
    .look.fold = 0.35f,
    .look.occlusion_variation = 0.9f,
    .look.breathing = 0.05f,
};

static const float defaults[FLUID_PARAMS] = {
    [PARAM_OXYGEN] = 1,
    [PARAM_FUEL] = 2.3f,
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
    [PARAM_CONVECTION] = 0.28f,
    [PARAM_FUEL_WIDTH] = 250,
    [PARAM_FUEL_HEIGHT] = 20,
    [PARAM_EXPANSION] = 0.4f,
    [PARAM_SMOKE] = 1,
    [PARAM_EXPOSURE] = 1,
    [PARAM_TURBULENCE] = 1.5f,
    [PARAM_WIND] = 0,
    [PARAM_EMBERS] = 120,
};

const struct fire_model bonfire_model = FLUID_MODEL(&recipe, defaults);
