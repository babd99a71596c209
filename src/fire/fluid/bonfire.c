/* A tall, wild fire on a stack of poles. */
#include "fire/fluid/fluid.h"
#include "fire/fluid/wood.h"

static const struct heart heart = {160, 175, 90, 50}, coals = {160, 192, 135, 13};

/* From the back to the front. */
static const struct log logs[] = {
    {52, 190, 150, 150, 6, 4, 0.4f, 0.6f, 0.8f},
    {270, 190, 172, 148, 6, 4, 0.4f, 0.6f, 0.8f},
    {96, 195, 166, 140, 7, 4, 0.6f, 0.6f, 1.2f},
    {226, 196, 150, 142, 7, 5, 0.6f, 0.6f, 1.2f},
};

static const struct seam seams[] = {
    {20, 184, 300, 184, 1},
};

static void build(struct scenery *scenery, uint32_t seed, bool lettered)
{
    paint_coals(scenery, &coals, seed);
    for (uint32_t i = 0; i < COUNT(logs) && !lettered; i++)
        paint_log(scenery, &logs[i], &heart, seed + 100 * (i + 1));
}

static void lay_fuel(struct layer *vents, float width, float height, bool lettered)
{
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
            .patchiness = 1,
            .lull = 0.3f,
            .flicker = 0.4f,
            .pace = 1,
            .choking = 0.25f,
            .blaze = 40,
            .ember_life = 900,
            .smouldering = 0.6f,
        },
    .gas =
        {
            .diffusion = 0,
            .cooling = 0.03f,
            .airing = 0.024f,
            .fuel_airing = 0.028f,
            .fuel_loss = 0.012f,
            .sooting_fuel = 3,
            .sooting = 0.4f,
            .soot_loss = 0.01f,
            .soot_burning = 1.5f,
            .smoking = 0.03f,
            .smoke_loss = 0.006f,
            .smoke_burning = 0.2f,
        },
    .air =
        {
            .eddies = {{26, 26, 2.4f, 0.04f, 14}, {9, 11, 3.2f, 0.1f, 4}},
            .calm_row = 175,
            .wild_row = 125,
            .calm = 0.25f,
            .cold_eddies = 0,
            .breeze = 0.2f,
            .full_wind = 3,
        },
    .look =
        {
            .edge_soot = 0.15f,
            .body_soot = 2.5f,
            .edge = 0.15f,
            .rim = 0.25f,
            .body = 0.45f,
            .blue = 0,
            .breathing = 0,
        },
};

static const float defaults[FLUID_PARAMS] = {
    [PARAM_OXYGEN] = 1,
    [PARAM_FUEL] = 2.6f,
    [PARAM_COMBUSTIBILITY] = 2.8f,
    [PARAM_MAX_BURN_RATE] = 0.14f,
    [PARAM_ENERGY_BARRIER] = 0.01f,
    [PARAM_LIGHT_GAIN] = 0.9f,
    [PARAM_LIGHT_OFFSET] = 0,
    [PARAM_EXOTHERMICNESS] = 2,
    [PARAM_DAMPING] = 0.03f,
    [PARAM_WARMING] = 1,
    [PARAM_UPDRAUGHT] = 0.4f,
    [PARAM_DT] = 1,
    [PARAM_RADIATION] = 0.04f,
    [PARAM_CONVECTION] = 0.22f,
    [PARAM_FUEL_WIDTH] = 280,
    [PARAM_FUEL_HEIGHT] = 14,
    [PARAM_EXPANSION] = 0.6f,
    [PARAM_SMOKE] = 1,
    [PARAM_EXPOSURE] = 1,
    [PARAM_TURBULENCE] = 1,
    [PARAM_WIND] = 0,
    [PARAM_EMBERS] = 60,
};

const struct fire_model bonfire_model = FLUID_MODEL(&recipe, defaults);
