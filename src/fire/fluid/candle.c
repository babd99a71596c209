/* One steady flame on a wax candle. */
#include "fire/fluid/fluid.h"

#include <math.h>

enum { MIDDLE = 160, WICK_TOP = 131, WAX_TOP = 152, WAX_RADIUS = 25 };

static const float TILT = 0.2f; /* how far we look down on the top: its height over its width */

static float squared(float value)
{
    return value * value;
}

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
        float past_end = fmaxf(depth - drip->length, 0) / 3.5f;

        height += fmaxf(1 - squared((side - drip->side) / width) - squared(past_end), 0);
    }
    return height;
}

/* Wax lets the light in, so it glows from within: yellow at the lip, and redder further down. */
static struct surface wax_side(uint32_t seed, float side, float depth)
{
    float round = sqrtf(fmaxf(1 - side * side, 0));
    float drip = drip_at(side, depth), beside = drip_at(side + 0.04f, depth + 0.5f);
    float mottle = 1 + 0.07f * noise_rough(seed, 5 * side, depth / 14);
    float light =
        (0.36f * expf(-depth / 14) + 0.13f * expf(-depth / 45)) * mix(0.5f, 1, round) * mottle;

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
        float far_lip = WAX_TOP - half + 1.2f * noise_at(seed + 5, 2.5f * side, 0.5);
        float near_lip = WAX_TOP + half + 1.6f * noise_at(seed + 6, 2.5f * side, 0.5) * half / 5;

        for (int y = (int)far_lip; y < FRAME_HEIGHT; y++) {
            float out = hypotf(side, (y - WAX_TOP) / (TILT * WAX_RADIUS));

            scenery_paint(scenery, x, y, wax_top(side, out), clamp_float(y + 1 - far_lip, 0, 1));
            scenery_paint(scenery, x, y, wax_side(seed, side, fmaxf(y - near_lip, 0)),
                          clamp_float(y + 1 - near_lip, 0, 1));
        }
    }
}

/* It curls over, and its tip glows where it reaches the air. */
static void paint_wick(struct scenery *scenery)
{
    for (int y = WICK_TOP; y <= WAX_TOP; y++) {
        float up = (float)(WAX_TOP - y) / (WAX_TOP - WICK_TOP),
              middle = MIDDLE + 3.5f * up * up * up;
        float soaked = smoothstep(0.3f, 0, up);
        struct surface wick = {0.02f + 0.2f * soaked, 0.05f + 0.05f * soaked,
                               0.5f * smoothstep(0.72f, 1, up), 0.7f};

        for (int x = MIDDLE - 3; x <= MIDDLE + 6; x++)
            scenery_paint(scenery, x, y, wick, clamp_float(1.7f - fabsf(x - middle), 0, 1));
    }
}

/* Boiling wax gives the flame its belly. */
static void boil(struct scenery *scenery)
{
    for (int row = 0; row < BANDS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            float dx = (column + 0.5f) * CELL - MIDDLE - 0.5f,
                  dy = (row + 0.5f) * CELL - (WICK_TOP - 5);

            scenery->swelling[cell(column, row)] =
                0.2f * fmaxf(1 - squared(dx / 9) - squared(dy / 15), 0);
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

            scenery_paint(
                scenery, x, y,
                (struct surface){0.07f * squared(fmaxf(1 - out * out, 0)), 0, 0, 0.42f * cone}, 1);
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
    .bed =
        {
            .match_x = 160,
            .match_y = 137,
            .lull = 0.78f,
            .flicker = 0,
            .pace = 0.6f,
            .choking = 0.55f,
            .blaze = 3,
            .ember_life = 540,
            .smouldering = 1.8f,
        },
    .gas =
        {
            .diffusion = 0.28f,
            .trace = 0.0005f,
            .cooling = 0.01f,
            .airing = 0.027f,
            .fuel_airing = 0,
            .fuel_loss = 0,
            .sooting_fuel = 0.3f,
            .sooting = 0.048f,
            .soot_loss = 0.01f,
            .soot_burning = 1.3f,
            .smoking = 0.08f,
            .smoke_loss = 0.006f,
            .smoke_burning = 0.2f,
        },
    .air =
        {
            .eddies = {{30, 40, 1.6f, 0.02f, 2}, {12, 14, 1.1f, 0.012f, 0.5f}},
            .calm_row = 130,
            .wild_row = 50,
            .calm = 0.08f,
            .gustiness = 0,
            .cold_eddies = 11,
            .breeze = 0.22f,
            .full_wind = 1.4f,
        },
    .letters = {.letter_fuel = 0.4f, .letter_lull = 0.2f, .letter_drag = 0.04f},
    .look =
        {
            .edge_soot = 0.1f,
            .body_soot = 0.8f,
            .edge = 0.1f,
            .rim = 0,
            .body = 0.85f,
            .fold = 0,
            .blue = 3,
            .licking = 0,
            .breathing = 0.07f,
        },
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
    [PARAM_FUEL_WIDTH] = 19,
    [PARAM_FUEL_HEIGHT] = 20,
    [PARAM_EXPANSION] = 0.8f,
    [PARAM_SMOKE] = 1,
    [PARAM_EXPOSURE] = 1,
    [PARAM_TURBULENCE] = 1,
    [PARAM_WIND] = 0,
    [PARAM_EMBERS] = 0,
};

const struct fire_model candle_model = FLUID_MODEL(&recipe, defaults);
