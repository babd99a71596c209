/* One steady flame on a wax candle. */
#include "fire/fluid/fluid.h"

#include <math.h>

enum { MIDDLE = 160, WICK_TOP = 132, WAX_TOP = 152, WAX_RADIUS = 22 };

static void build(struct scenery *scenery, uint32_t seed, bool lettered)
{
    (void)seed;
    for (int y = WAX_TOP; y < FRAME_HEIGHT && !lettered; y++)
        for (int x = MIDDLE - WAX_RADIUS; x < MIDDLE + WAX_RADIUS; x++)
            scenery_paint(scenery, x, y,
                          (struct surface){0.4f * expf((WAX_TOP - y) / 20.0f), 0.05f, 0, 0}, 1);
}

static void lay_fuel(struct layer *vents, float width, float height, bool lettered)
{
    for (int y = 0; y < FRAME_HEIGHT && !lettered; y++) {
        for (int x = 0; x < FRAME_WIDTH; x++) {
            float dx = 2 * (x - MIDDLE) / width, dy = 2 * (y - WICK_TOP - 5) / height;

            layer_set(vents, x, y, smoothstep(1.2f, 0, dx * dx + dy * dy));
        }
    }
}

static const struct recipe recipe = {
    .build = build,
    .lay_fuel = lay_fuel,
    .bed =
        {
            .match_x = 160,
            .match_y = 137,
            .patchiness = 0,
            .lull = 0.3f,
            .flicker = 0,
            .pace = 1,
            .choking = 0.8f,
            .blaze = 2,
            .ember_life = 900,
            .smouldering = 0.6f,
        },
    .gas =
        {
            .diffusion = 0.2f,
            .cooling = 0.01f,
            .airing = 0.024f,
            .fuel_airing = 0,
            .fuel_loss = 0.012f,
            .sooting_fuel = 0.3f,
            .sooting = 0.1f,
            .soot_loss = 0.01f,
            .soot_burning = 1.5f,
            .smoking = 0.03f,
            .smoke_loss = 0.006f,
            .smoke_burning = 0.2f,
        },
    .air =
        {
            .eddies = {{26, 26, 2.4f, 0.04f, 1}, {9, 11, 3.2f, 0.1f, 0}},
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
            .blue = 2,
            .breathing = 0,
        },
};

static const float defaults[FLUID_PARAMS] = {
    [PARAM_OXYGEN] = 1,
    [PARAM_FUEL] = 1.5f,
    [PARAM_COMBUSTIBILITY] = 2.8f,
    [PARAM_MAX_BURN_RATE] = 0.1f,
    [PARAM_ENERGY_BARRIER] = 0.01f,
    [PARAM_LIGHT_GAIN] = 1.3f,
    [PARAM_LIGHT_OFFSET] = 0,
    [PARAM_EXOTHERMICNESS] = 2,
    [PARAM_DAMPING] = 0.03f,
    [PARAM_WARMING] = 1,
    [PARAM_UPDRAUGHT] = 0.4f,
    [PARAM_DT] = 1,
    [PARAM_RADIATION] = 0.02f,
    [PARAM_CONVECTION] = 0.09f,
    [PARAM_FUEL_WIDTH] = 18,
    [PARAM_FUEL_HEIGHT] = 16,
    [PARAM_EXPANSION] = 0.6f,
    [PARAM_SMOKE] = 1,
    [PARAM_EXPOSURE] = 1,
    [PARAM_TURBULENCE] = 1,
    [PARAM_WIND] = 0,
    [PARAM_EMBERS] = 0,
};

const struct fire_model candle_model = FLUID_MODEL(&recipe, defaults);
