/*
 * Adam Parusel's fire: random coal and hotspots at the bottom, then every pixel becomes the mean
 * of its neighbours, cooled and moved one row up. Unlike in the article, each hotspot has a random
 * x, the edges follow the rule in classic.h, and cooling stops at zero.
 */
#include "fire/classic/classic.h"

#include <math.h>
#include <string.h>

#include "base/random.h"
#include "vga/builtin_palettes.h"

enum {
    WHITE_INDEX = 168, /* the article calls its coal, 100 to 150, yellow and white */
    FLARE_STEPS = 50,  /* a flare adds thrice the steps that it has left to the coal's heat */
    SHAPE_COOLING = 2, /* shorter flames, so that those of one line do not hide the next */
    SHAPE_FADE_STEPS = 32,
    TOUCH_RADIUS = 5,
};

struct classic {
    struct classic_heat buffers[2];
    int shown;
    int width, height;
    struct random random;
    const struct classic_kernels *kernels;
    bool lit;
    int flare;
    int shape_glow;                 /* 0 when cold, up to SHAPE_FADE_STEPS */
    float tongues[FRAME_WIDTH_MAX]; /* how fiercely each column of the shapes burns, -1 to 1 */
};

static const struct param params[CLASSIC_PARAM_COUNT] = {
    [CLASSIC_COAL_MIN] = {"coal-min", 0, 255, 1, true, "heat of the coolest coal"},
    [CLASSIC_COAL_MAX] = {"coal-max", 0, 255, 1, true, "heat of the hottest coal"},
    [CLASSIC_COAL_ROWS] = {"coal-rows", 1, 32, 1, true, "depth of the coal, in rows"},
    [CLASSIC_HOTSPOTS_MIN] = {"hotspots-min", 0, 200, 1, true, "fewest white-hot spots a step"},
    [CLASSIC_HOTSPOTS_MAX] = {"hotspots-max", 0, 200, 1, true, "most white-hot spots a step"},
    [CLASSIC_NEIGHBOURS] = {"neighbours", 4, 8, 4, true, "pixels in each mean: 4 or 8"},
    [CLASSIC_COOLING] = {"cooling", 0, 16, 1, true, "heat lost with each row of height"},
    [CLASSIC_WIND] = {"wind", -CLASSIC_MAX_SHIFT, CLASSIC_MAX_SHIFT, 0.1f, false,
                      "drift to the right, in pixels a step"},
};

static const float defaults[CLASSIC_PARAM_COUNT] = {
    [CLASSIC_COAL_MIN] = 100,    [CLASSIC_COAL_MAX] = 150,    [CLASSIC_COAL_ROWS] = 2,
    [CLASSIC_HOTSPOTS_MIN] = 10, [CLASSIC_HOTSPOTS_MAX] = 50, [CLASSIC_NEIGHBOURS] = 4,
    [CLASSIC_COOLING] = 1,
};

static uint8_t *heat_row(struct classic *fire, int y)
{
    return classic_row(&fire->buffers[fire->shown], y);
}

static void start(void *state, const struct fire_setup *setup, const struct fire_controls *controls)
{
    struct classic *fire = state;

    (void)controls;
    memset(fire, 0, sizeof *fire);
    fire->random.state = setup->seed;
    fire->kernels = SIMD_SELECT(classic_kernels, setup->simd);
    fire->lit = setup->lit;
    fire->width = setup->width;
    fire->height = setup->height;
}

/* The keys can take a minimum past its maximum, so either order is a range. */
static void read_range(const float *pair, int *low, int *high)
{
    *low = min_int((int)pair[0], (int)pair[1]);
    *high = max_int((int)pair[0], (int)pair[1]);
}

static void lay_coal(struct classic *fire, const float *values)
{
    int low, high;

    read_range(&values[CLASSIC_COAL_MIN], &low, &high);
    low = fire->lit ? min_int(low + 3 * fire->flare, 255) : 0;
    high = fire->lit ? min_int(high + 3 * fire->flare, 255) : 0;
    for (int y = fire->height - (int)values[CLASSIC_COAL_ROWS]; y < fire->height; y++) {
        uint8_t *row = heat_row(fire, y);
        for (int x = 0; x < fire->width; x += 4) {
            uint64_t bits = random_next(&fire->random); /* enough for four coals */
            for (int i = 0; i < 4; i++, bits >>= 16)
                row[x + i] = (uint8_t)(low + ((uint16_t)bits * (high - low + 1) >> 16));
        }
    }
}

static void throw_hotspots(struct classic *fire, const float *values)
{
    int fewest, most;

    read_range(&values[CLASSIC_HOTSPOTS_MIN], &fewest, &most);
    for (int left = random_between(&fire->random, fewest, most); left > 0; left--) {
        int x = random_between(&fire->random, 1, fire->width - 2);
        for (int y = fire->height - 3; y < fire->height; y++)
            memset(heat_row(fire, y) + x - 1, 255, 3);
    }
}

/* Smoothed in space and time, the noise makes tongues where plain noise would make a haze. */
static void stir_tongues(struct classic *fire)
{
    float left = fire->tongues[0];

    for (int x = 0; x < fire->width - 1; x++) {
        float here = fire->tongues[x];
        float smooth = 0.3f * (left + fire->tongues[x + 1]) + 0.37f * here;
        fire->tongues[x] = clamp_float(smooth + 0.7f * (random_unit(&fire->random) - 0.5f), -1, 1);
        left = here;
    }
}

static int shape_strength(const struct classic *fire, int cover)
{
    return cover * fire->shape_glow / SHAPE_FADE_STEPS;
}

static void feed_shapes(struct classic *fire, const struct stencil *stencil)
{
    const struct rect *box = &stencil->bounds;

    stir_tongues(fire);
    for (int y = box->y; y < box->y + box->height; y++) {
        uint8_t *row = heat_row(fire, y);
        for (int x = box->x; x < box->x + box->width; x++) {
            if (!stencil->coverage[y][x])
                continue;
            int heat = 68 + (int)(50 * fire->tongues[x]) + fire->flare;
            row[x] += (heat - row[x]) * shape_strength(fire, stencil->coverage[y][x]) / 255;
        }
    }
}

/* A fraction of a pixel is a whole one for that share of the rows. */
static void blow(struct classic *fire, float wind, struct classic_rise *rise)
{
    for (int y = 0; y < fire->height; y++) {
        int shift = (int)floorf(wind + random_unit(&fire->random));
        rise->shift[y] = (int8_t)min_int(shift, CLASSIC_MAX_SHIFT);
    }
}

static void step(void *state, const struct fire_controls *controls)
{
    struct classic *fire = state;
    const float *values = controls->values;
    struct classic_rise rise = {
        .width = fire->width,
        .height = fire->height,
        .neighbours = (int)values[CLASSIC_NEIGHBOURS],
        .cooling = (int)values[CLASSIC_COOLING] + (controls->stencil ? SHAPE_COOLING : 0),
    };

    lay_coal(fire, values);
    if (fire->lit)
        throw_hotspots(fire, values);
    fire->shape_glow = clamp_int(fire->shape_glow + (fire->lit ? 1 : -1), 0, SHAPE_FADE_STEPS);
    if (controls->stencil)
        feed_shapes(fire, controls->stencil);
    if (values[CLASSIC_WIND] != 0)
        blow(fire, values[CLASSIC_WIND], &rise);

    fire->kernels->rise(&fire->buffers[fire->shown], &fire->buffers[!fire->shown], &rise);
    fire->shown = !fire->shown;
    fire->flare = max_int(fire->flare - 1, 0);
}

/* The shapes glow hotter than their flames, which keeps them readable. */
static void draw_shapes(const struct classic *fire, const struct stencil *stencil,
                        struct frame *frame)
{
    const struct rect *box = &stencil->bounds;

    for (int y = box->y; y < box->y + box->height; y++) {
        for (int x = box->x; x < box->x + box->width; x++) {
            uint8_t *pixel = &frame->pixels[y][x];
            int glow = WHITE_INDEX - 44 + *pixel / 3;
            *pixel += (glow - *pixel) * shape_strength(fire, stencil->coverage[y][x]) / 255;
        }
    }
}

static void draw(void *state, const struct fire_controls *controls, struct frame *frame)
{
    struct classic *fire = state;

    for (int y = 0; y < fire->height; y++)
        memcpy(frame->pixels[y], heat_row(fire, y), (size_t)fire->width);
    if (controls->stencil)
        draw_shapes(fire, controls->stencil, frame);
}

static void colour(const struct fire_model *model, const struct fire_controls *controls,
                   const struct palette *ramp, struct palette *palette)
{
    (void)controls;
    if (ramp)
        *palette = *ramp;
    else
        builtin_palette_expand(&builtin_palettes[PALETTE_FIRE], model->white_index, palette);
}

static void ignite(void *state)
{
    struct classic *fire = state;

    fire->flare = fire->lit ? FLARE_STEPS : 0;
    fire->lit = true;
}

static void extinguish(void *state)
{
    struct classic *fire = state;

    fire->lit = false;
}

static void touch(void *state, struct fire_touch touch)
{
    struct classic *fire = state;

    fire->lit = true;
    for (int dy = -TOUCH_RADIUS; dy <= TOUCH_RADIUS; dy++) {
        for (int dx = -TOUCH_RADIUS; dx <= TOUCH_RADIUS; dx++) {
            int x = clamp_int((int)touch.x + dx, 0, fire->width - 1);
            int y = clamp_int((int)touch.y + dy, 0, fire->height - 1);
            if (dx * dx + dy * dy <= TOUCH_RADIUS * TOUCH_RADIUS)
                heat_row(fire, y)[x] = (uint8_t)random_between(&fire->random, 180, 255);
        }
    }
}

const struct fire_model classic_model = {
    .params = params,
    .defaults = defaults,
    .param_count = CLASSIC_PARAM_COUNT,
    .view_count = 1,
    .steps_per_second = 70,
    .white_index = WHITE_INDEX,
    .state_size = sizeof(struct classic),
    .start = start,
    .step = step,
    .draw = draw,
    .build_palette = colour,
    .ignite = ignite,
    .extinguish = extinguish,
    .touch = touch,
};
