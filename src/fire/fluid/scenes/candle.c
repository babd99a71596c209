/* One steady flame on a wax candle. */
#include "fire/fluid/fluid.h"

#include <math.h>

enum { MIDDLE = 160, WICK_TOP = 131, WAX_TOP = 152, WAX_RADIUS = 25 };

static const float TILT = 0.2f; /* how far we look down on the top: its height over its width */

/* How far wax that has run down the side stands out at `side` (-1 to 1), `depth` below the lip. */
static float drip_at(float side, float depth)
{
    static const struct drip {
        float side, length, width;
    } drips[] = {{-0.62f, 27, 0.12f}, {-0.36f, 11, 0.1f}, {0.5f, 17, 0.11f}};
    float height = 0;

    for (const struct drip *drip = drips; drip < drips + COUNT(drips); drip++) {
        float width = drip->width *
                      (0.8f + 0.5f * expf(-squared((depth - drip->length) / 4)) + expf(-depth / 2));
        float past_end = positive_part(depth - drip->length) / 3.5f;

        height += positive_part(1 - squared((side - drip->side) / width) - squared(past_end));
    }
    return height;
}

/* Wax lets the light in, so it glows from within: yellow at the lip, and redder further down. */
static struct surface wax_side(uint32_t seed, float side, float depth)
{
    float round = sqrtf(positive_part(1 - side * side));
    float drip = drip_at(side, depth), beside = drip_at(side + 0.04f, depth + 0.5f);
    float mottle = 1 + 0.07f * noise_rough(seed, 5 * side, depth / 14);
    float light =
        (0.36f * expf(-depth / 14) + 0.13f * expf(-depth / 45)) * lerp(0.5f, 1, round) * mottle;

    light *= 1 + 0.12f * drip + 0.3f * (beside - drip);
    return (struct surface){0.75f * light, 0.25f * light, 0, 0};
}

/* The pool mirrors the flame, inside a thin bright lip. `out` is 0 at the wick and 1 at the lip. */
static struct surface wax_top(float side, float out)
{
    float light = 0.33f + 0.15f * smoothstep(0.7f, 1, out) +
                  0.22f * expf(-squared(side / 0.3f)) * smoothstep(0.1f, 0.5f, out);

    return (struct surface){0.75f * light, 0.25f * light, 0, 0};
}

static void paint_wax(struct scenery *scenery, uint32_t seed)
{
    for (int x = MIDDLE - WAX_RADIUS; x <= MIDDLE + WAX_RADIUS; x++) {
        float side = (x - MIDDLE) / (WAX_RADIUS + 0.5f);
        float half = TILT * WAX_RADIUS * sqrtf(1 - side * side);
        float far_lip = WAX_TOP - half + 1.2f * noise_at(seed + 5, 2.5f * side, 0.5f);
        float near_lip = WAX_TOP + half + 1.6f * noise_at(seed + 6, 2.5f * side, 0.5f) * half / 5;

        for (int y = (int)far_lip; y < FRAME_HEIGHT; y++) {
            float out = hypotf(side, (y - WAX_TOP) / (TILT * WAX_RADIUS));

            scenery_paint(scenery, x, y, wax_top(side, out), y + 1 - far_lip);
            scenery_paint(scenery, x, y, wax_side(seed, side, positive_part(y - near_lip)),
                          y + 1 - near_lip);
        }
    }
}

/* It curls over, and its tip glows where it reaches the air. */
static void paint_wick(struct scenery *scenery)
{
    for (int y = WICK_TOP; y <= WAX_TOP; y++) {
        float up = (float)(WAX_TOP - y) / (WAX_TOP - WICK_TOP);
        float middle = MIDDLE + 3.5f * up * up * up;
        float soaked = smoothstep(0.3f, 0, up);
        struct surface wick = {0.02f + 0.2f * soaked, 0.05f + 0.05f * soaked,
                               0.5f * smoothstep(0.72f, 1, up), 0.7f};

        for (int x = MIDDLE - 3; x <= MIDDLE + 6; x++)
            scenery_paint(scenery, x, y, wick, 1.7f - fabsf(x - middle));
    }
}

/* Boiling wax gives the flame its belly. */
static void boil(struct scenery *scenery)
{
    for (int row = 0; row < BANDS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            float dx = (column + 0.5f) * CELL - MIDDLE - 0.5f;
            float dy = (row + 0.5f) * CELL - (WICK_TOP - 5);

            scenery->swelling[cell(column, row)] =
                0.2f * positive_part(1 - squared(dx / 9) - squared(dy / 15));
        }
    }
}

/* The glare that the eye sees around a flame, and the dark cone of vapour inside it. */
static void paint_halo(struct scenery *scenery)
{
    for (int y = 0; y < WAX_TOP + 30; y++) {
        for (int x = MIDDLE - 64; x < MIDDLE + 64; x++) {
            float out = hypotf((x - MIDDLE) / 62.0f, (y - WICK_TOP + 32) / 84.0f);
            float cone = 1 - squared((x - MIDDLE - 0.5f) / 9) - squared((y - WICK_TOP + 2) / 21.0f);
            struct surface air = {.warm = 0.07f * squared(positive_part(1 - out * out)),
                                  .occlusion = 0.42f * cone};

            scenery_paint(scenery, x, y, air, 1);
        }
    }
}

static void build(struct scenery *scenery, uint32_t seed, bool lettered)
{
    if (lettered)
        return;
    boil(scenery);
    paint_halo(scenery);
    paint_wax(scenery, seed);
    paint_wick(scenery);
}

static void lay_fuel(struct layer *vents, float width, float height, bool lettered)
{
    for (int y = 0; y < FRAME_HEIGHT && !lettered; y++) {
        for (int x = 0; x < FRAME_WIDTH; x++) {
            float out =
                squared(2 * (x - MIDDLE - 0.5f) / width) + squared(2 * (y - WICK_TOP - 3) / height);

            layer_set(vents, x, y, 1 - out);
        }
    }
}

static const struct recipe recipe = {
    .build = build,
    .lay_fuel = lay_fuel,

    .bed.match_x = 160,
    .bed.match_y = 137,
    .bed.min_fuel_share = 0.78f,
    .bed.pace = 0.6f,
    .bed.oxygen_displaced = 0.55f,
    .bed.blaze = 3,
    .bed.ember_life = 540,
    .bed.smouldering = 3.8f,
    .bed.smoking_core = 0.9f,

    .gas.diffusion = 0.28f,
    .gas.cooling = 0.01f,
    .gas.airing = 0.027f,
    .gas.sooting_fuel = 0.3f,
    .gas.sooting = 0.048f,
    .gas.soot_loss = 0.01f,
    .gas.soot_burning = 1.3f,
    .gas.smoking = 0.08f,
    .gas.smoke_loss = 0.004f,
    .gas.smoke_burning = 0.2f,
    .gas.trace = 0.0005f,

    .air.eddies[0] = {.width = 30, .height = 40, .rise = 1.6f, .churn = 0.02f, .strength = 2},
    .air.eddies[1] = {.width = 12, .height = 14, .rise = 1.1f, .churn = 0.012f, .strength = 0.5f},
    .air.calm_row = 130,
    .air.wild_row = 50,
    .air.calm = 0.08f,
    .air.cold_eddies = 11,
    .air.breeze = 0.22f,
    .air.full_wind = 1.4f,

    .letters.fuel = 0.4f,
    .letters.min_fuel_share = 0.2f,
    .letters.drag = 0.04f,

    .look.edge_soot = 0.1f,
    .look.body_soot = 0.8f,
    .look.edge = 0.1f,
    .look.body = 0.85f,
    .look.blue = 3,
    .look.breathing = 0.07f,
};

static const float defaults[FLUID_PARAMS] = {
    [PARAM_OXYGEN] = 1,
    [PARAM_FUEL] = 1.75f,
    [PARAM_COMBUSTIBILITY] = 2.8f,
    [PARAM_MAX_BURN_RATE] = 0.09f,
    [PARAM_ENERGY_BARRIER] = 0.01f,
    [PARAM_LIGHT_GAIN] = 1.1f,
    [PARAM_LIGHT_OFFSET] = 0,
    [PARAM_EXOTHERMICNESS] = 2,
    [PARAM_DAMPING] = 0.02f,
    [PARAM_WARMING] = 0.7f,
    [PARAM_UPDRAUGHT] = 0.4f,
    [PARAM_DT] = 1,
    [PARAM_RADIATION] = 0.02f,
    [PARAM_CONVECTION] = 0.1f,
    [PARAM_FUEL_WIDTH] = 20,
    [PARAM_FUEL_HEIGHT] = 20,
    [PARAM_EXPANSION] = 0.8f,
    [PARAM_SMOKE] = 1,
    [PARAM_EXPOSURE] = 1,
    [PARAM_TURBULENCE] = 1,
    [PARAM_WIND] = 0,
    [PARAM_EMBERS] = 0,
};

const struct fire_model candle_model = FLUID_MODEL(&recipe, defaults);
