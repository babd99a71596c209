/* A few logs on a bed of coals, burning calmly. */
#include "fire/fluid/fluid.h"
#include "fire/fluid/wood.h"

static const struct heart heart = {160, 163, 85, 42}, coals = {160, 188, 150, 24};

/* From the back to the front. */
static const struct log logs[] = {
    {268, 139, 84, 150, 12, 13, 0.35f, 0.5f, 1.4f},
    {284, 172, 150, 128, 17, 13, 0.8f, 0.5f, 0.75f},
    {38, 162, 196, 129, 21, 14, 0.65f, 0.52f, 0.7f},
    {238, 181, 62, 175, 14, 14, 0.55f, 0.46f, 0.5f},
};

static const struct seam seams[] = {
    {50, 148, 175, 126, 1},
    {150, 130, 275, 140, 1},
    {70, 163, 250, 169, 0.75f},
    {70, 189, 240, 194, 0.6f},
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
            .patches = 0.6f,
            .lull = 0.12f,
            .flicker = 0.4f,
            .pace = 1.4f,
            .choking = 0.25f,
            .letter_fuel = 0.5f,
            .blaze = 17,
            .ember_life = 900,
            .smouldering = 1,
        },
    .gas =
        {
            .diffusion = 0,
            .cooling = 0.045f,
            .airing = 0.028f,
            .fuel_airing = 0.042f,
            .fuel_loss = 0.012f,
            .sooting_fuel = 3,
            .sooting = 0.16f,
            .soot_loss = 0.05f,
            .soot_burning = 1.5f,
            .smoking = 0.04f,
            .smoke_loss = 0.014f,
            .smoke_burning = 0.2f,
        },
    .air =
        {
            .eddies = {{24, 26, 2.4f, 0.04f, 8}, {7, 9, 3, 0.1f, 3.5f}},
            .calm_row = 160,
            .wild_row = 110,
            .calm = 0.55f,
            .gustiness = 0.8f,
            .cold_eddies = 0,
            .letter_drag = 0.06f,
            .breeze = 0.2f,
            .full_wind = 3,
        },
    .look =
        {
            .edge_soot = 0.12f,
            .body_soot = 2.2f,
            .edge = 0.13f,
            .rim = 0.2f,
            .body = 0.3f,
            .fold = 0.33f,
            .blue = 0,
            .breathing = 0,
        },
};

static const float defaults[FLUID_PARAMS] = {
    [PARAM_OXYGEN] = 1,
    [PARAM_FUEL] = 2.3f,
    [PARAM_COMBUSTIBILITY] = 2.8f,
    [PARAM_MAX_BURN_RATE] = 0.14f,
    [PARAM_ENERGY_BARRIER] = 0.01f,
    [PARAM_LIGHT_GAIN] = 1,
    [PARAM_LIGHT_OFFSET] = 0,
    [PARAM_EXOTHERMICNESS] = 2,
    [PARAM_DAMPING] = 0.03f,
    [PARAM_WARMING] = 1,
    [PARAM_UPDRAUGHT] = 0.4f,
    [PARAM_DT] = 1,
    [PARAM_RADIATION] = 0.02f,
    [PARAM_CONVECTION] = 0.24f,
    [PARAM_FUEL_WIDTH] = 290,
    [PARAM_FUEL_HEIGHT] = 12,
    [PARAM_EXPANSION] = 0.3f,
    [PARAM_SMOKE] = 1,
    [PARAM_EXPOSURE] = 1,
    [PARAM_TURBULENCE] = 1.4f,
    [PARAM_WIND] = 0,
    [PARAM_EMBERS] = 12,
};

const struct fire_model hearth_model = FLUID_MODEL(&recipe, defaults);
