/* A tall, wild fire on a stack of poles. */
#include "fire/fluid/fluid.h"
#include "fire/fluid/wood.h"

static const struct heart heart = {160, 168, 78, 56}, coals = {160, 193, 155, 19};

/* From the back to the front. */
static const struct log logs[] = {
    {88, 184, 176, 128, 4, 3, 0.3f, 0.6f, 0.55f},   {238, 184, 140, 130, 4, 3, 0.3f, 0.6f, 0.55f},
    {146, 186, 168, 110, 4, 3, 0.5f, 0.55f, 0.5f},  {184, 186, 146, 114, 4, 3, 0.5f, 0.55f, 0.5f},
    {34, 187, 120, 172, 7, 6, 0.6f, 0.5f, 0.7f},    {288, 189, 204, 175, 6, 5, 0.6f, 0.5f, 0.7f},
    {66, 191, 150, 142, 7, 4, 0.6f, 0.5f, 0.7f},    {258, 192, 172, 146, 7, 4, 0.6f, 0.5f, 0.7f},
    {110, 193, 178, 118, 7, 4, 0.8f, 0.45f, 0.75f}, {214, 194, 152, 124, 7, 4, 0.8f, 0.45f, 0.75f},
    {160, 195, 158, 150, 6, 4, 0.9f, 0.45f, 0.7f},
};

static const struct seam seams[] = {
    {24, 186, 296, 186, 0.72f},
    {56, 180, 176, 138, 1},
    {144, 138, 264, 180, 1},
};

/* Low flames on the coals, under a stencil. */
static const struct seam low_seam = {10, 193, 310, 193, 0.7f};

static void build(struct scenery *scenery, uint32_t seed, bool lettered)
{
    paint_coals(scenery, &coals, seed);
    for (uint32_t i = 0; i < COUNT(logs) && !lettered; i++)
        paint_log(scenery, &logs[i], &heart, seed + 100 * (i + 1));
}

static void lay_fuel(struct layer *vents, float width, float height, bool lettered)
{
    if (lettered)
        open_seam(vents, &low_seam, width, height);
    for (size_t i = 0; i < COUNT(seams) && !lettered; i++)
        open_seam(vents, &seams[i], width, height);
}

static const struct recipe recipe = {
    .build = build,
    .lay_fuel = lay_fuel,
    .bed =
        {
            .match_x = 160,
            .match_y = 184,
            .lull = 0.15f,
            .flicker = 0.5f,
            .pace = 1.8f,
            .choking = 0.25f,
            .blaze = 38,
            .ember_life = 900,
            .smouldering = 1.5f,
        },
    .gas =
        {
            .diffusion = 0,
            .trace = 0.004f,
            .cooling = 0.04f,
            .airing = 0.022f,
            .fuel_airing = 0.04f,
            .fuel_loss = 0.012f,
            .sooting_fuel = 3,
            .sooting = 0.15f,
            .soot_loss = 0.06f,
            .soot_burning = 1.5f,
            .smoking = 0.04f,
            .smoke_loss = 0.014f,
            .smoke_burning = 0.2f,
        },
    .air =
        {
            .eddies = {{24, 26, 3.5f, 0.05f, 13}, {7, 9, 4.2f, 0.13f, 5}},
            .calm_row = 175,
            .wild_row = 125,
            .calm = 0.5f,
            .gustiness = 0.7f,
            .cold_eddies = 0,
            .breeze = 0.2f,
            .full_wind = 3,
        },
    .letters = {.letter_fuel = 0.55f, .letter_lull = 0.15f, .letter_drag = 0.06f},
    .look =
        {
            .edge_soot = 0.12f,
            .body_soot = 2.2f,
            .edge = 0.13f,
            .rim = 0.2f,
            .body = 0.3f,
            .fold = 0.35f,
            .blue = 0,
            .licking = 0.9f,
            .breathing = 0.05f,
        },
};

static const float defaults[FLUID_PARAMS] = {
    [PARAM_OXYGEN] = 1,
    [PARAM_FUEL] = 2.5f,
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
    [PARAM_CONVECTION] = 0.3f,
    [PARAM_FUEL_WIDTH] = 280,
    [PARAM_FUEL_HEIGHT] = 20,
    [PARAM_EXPANSION] = 0.4f,
    [PARAM_SMOKE] = 1,
    [PARAM_EXPOSURE] = 1,
    [PARAM_TURBULENCE] = 1.5f,
    [PARAM_WIND] = 0,
    [PARAM_EMBERS] = 120,
};

const struct fire_model bonfire_model = FLUID_MODEL(&recipe, defaults);
