/* A few logs on a bed of coals, burning calmly. */
#include "fire/fluid/fluid.h"
#include "fire/fluid/wood.h"

static const struct heart heart = {160, 160, 98, 52}, coals = {160, 187, 158, 24};

/* From the back to the front. */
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

/* Low flames on the coals, under a stencil. */
static const struct seam low_seam = {10, 190, 310, 190, 0.8f};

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
            .match_y = 170,
            .lull = 0.12f,
            .flicker = 0.4f,
            .pace = 1.4f,
            .choking = 0.25f,
            .blaze = 36,
            .ember_life = 900,
            .smouldering = 1.5f,
        },
    .gas =
        {
            .diffusion = 0,
            .trace = 0.004f,
            .cooling = 0.045f,
            .airing = 0.028f,
            .fuel_airing = 0.042f,
            .fuel_loss = 0.012f,
            .sooting_fuel = 3,
            .sooting = 0.145f,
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
            .calm = 0.7f,
            .gustiness = 0.8f,
            .cold_eddies = 0,
            .breeze = 0.2f,
            .full_wind = 3,
        },
    .letters = {.letter_fuel = 0.55f, .letter_lull = 0.15f, .letter_drag = 0.07f},
    .look =
        {
            .edge_soot = 0.12f,
            .body_soot = 2.2f,
            .edge = 0.13f,
            .rim = 0.2f,
            .body = 0.31f,
            .fold = 0.36f,
            .blue = 0,
            .licking = 0.85f,
            .breathing = 0.04f,
        },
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
    [PARAM_EMBERS] = 12,
};

const struct fire_model hearth_model = FLUID_MODEL(&recipe, defaults);
