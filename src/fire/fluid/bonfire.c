/* A tall, wild fire on a stack of poles. */
#include "fire/fluid/fluid.h"
#include "fire/fluid/wood.h"

static const struct heart heart = {160, 172, 62, 42}, coals = {160, 194, 140, 16};

/* From the back to the front. */
static const struct log logs[] = {
    {78, 186, 150, 138, 5, 3, 0.3f, 0.6f, 0.56f},   {246, 186, 172, 140, 5, 3, 0.3f, 0.6f, 0.56f},
    {138, 188, 172, 122, 5, 3, 0.5f, 0.55f, 0.49f}, {188, 188, 146, 126, 5, 3, 0.5f, 0.55f, 0.49f},
    {42, 190, 138, 160, 7, 5, 0.5f, 0.5f, 0.7f},    {282, 191, 186, 164, 6, 5, 0.5f, 0.5f, 0.7f},
    {92, 194, 166, 132, 7, 4, 0.6f, 0.5f, 0.59f},   {232, 194, 158, 134, 8, 4, 0.6f, 0.5f, 0.59f},
    {124, 197, 154, 146, 7, 4, 0.8f, 0.45f, 0.63f}, {200, 198, 174, 150, 6, 4, 0.8f, 0.45f, 0.63f},
    {112, 196, 214, 192, 6, 5, 0.5f, 0.45f, 0.63f},
};

static const struct seam seams[] = {
    {30, 187, 290, 187, 0.75f},
    {60, 182, 172, 140, 1},
    {148, 140, 260, 182, 1},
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
            .patches = 0.4f,
            .lull = 0.15f,
            .flicker = 0.5f,
            .pace = 1.8f,
            .choking = 0.25f,
            .letter_fuel = 0.55f,
            .blaze = 40,
            .ember_life = 900,
            .smouldering = 1,
        },
    .gas =
        {
            .diffusion = 0,
            .cooling = 0.04f,
            .airing = 0.022f,
            .fuel_airing = 0.04f,
            .fuel_loss = 0.012f,
            .sooting_fuel = 3,
            .sooting = 0.16f,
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
            .fold = 0.35f,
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
    [PARAM_LIGHT_GAIN] = 1,
    [PARAM_LIGHT_OFFSET] = 0,
    [PARAM_EXOTHERMICNESS] = 2,
    [PARAM_DAMPING] = 0.03f,
    [PARAM_WARMING] = 1,
    [PARAM_UPDRAUGHT] = 0.4f,
    [PARAM_DT] = 1,
    [PARAM_RADIATION] = 0.02f,
    [PARAM_CONVECTION] = 0.3f,
    [PARAM_FUEL_WIDTH] = 280,
    [PARAM_FUEL_HEIGHT] = 14,
    [PARAM_EXPANSION] = 0.4f,
    [PARAM_SMOKE] = 1,
    [PARAM_EXPOSURE] = 1,
    [PARAM_TURBULENCE] = 1.5f,
    [PARAM_WIND] = 0,
    [PARAM_EMBERS] = 90,
};

const struct fire_model bonfire_model = FLUID_MODEL(&recipe, defaults);
