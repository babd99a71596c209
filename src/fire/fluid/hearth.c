/* A few logs on a bed of coals, burning calmly. */
#include "fire/fluid/fluid.h"
#include "fire/fluid/wood.h"

static const struct heart heart = {160, 165, 95, 50}, coals = {160, 186, 140, 20};

/* From the back to the front. */
static const struct log logs[] = {
    {262, 152, 62, 148, 14, 13, 0.3f, 0.55f, 0.8f},
    {46, 170, 196, 126, 17, 12, 0.6f, 0.5f, 1.2f},
    {274, 172, 150, 138, 16, 12, 0.7f, 0.5f, 1.2f},
    {84, 181, 236, 178, 13, 12, 0.35f, 0.5f, 1.0f},
};

static const struct seam seams[] = {
    {50, 150, 270, 150, 1},
    {70, 168, 250, 166, 0.8f},
    {80, 192, 240, 190, 0.45f},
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
            .match_y = 170,
            .patchiness = 1,
            .lull = 0.3f,
            .flicker = 0.4f,
            .pace = 1,
            .choking = 0.25f,
            .blaze = 30,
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
            .eddies = {{26, 26, 2.4f, 0.04f, 10}, {9, 11, 3.2f, 0.1f, 3}},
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
    [PARAM_FUEL] = 2.2f,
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
    [PARAM_CONVECTION] = 0.18f,
    [PARAM_FUEL_WIDTH] = 240,
    [PARAM_FUEL_HEIGHT] = 12,
    [PARAM_EXPANSION] = 0.6f,
    [PARAM_SMOKE] = 1,
    [PARAM_EXPOSURE] = 1,
    [PARAM_TURBULENCE] = 1,
    [PARAM_WIND] = 0,
    [PARAM_EMBERS] = 12,
};

const struct fire_model hearth_model = FLUID_MODEL(&recipe, defaults);
