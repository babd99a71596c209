/*
 * The sign has its own 32 entries of the DAC. The fire's light changes those entries and no pixels,
 * so the sign flickers at almost no cost.
 *
 * An opaque pixel is simply its entry. A soft edge, or a pixel in a cross-fade, is blended with the
 * colour that the fire has drawn there, and gets the entry nearest to the result. That search is
 * slow, so its results are cached until the palette changes.
 */
#include "show/compositor.h"

#include <math.h>
#include <string.h>

#include "base/maths.h"
#include "show/stencil_drift.h"
#include "vga/geometry.h"

enum {
    FADE_LEVELS = 16,
    FLAME_GAP = 4,          /* This many rows stay clear between the sign and the flames. */
    NOT_CACHED = UINT8_MAX, /* No search gives this entry. */
    ENTRIES_END = OVERLAY_FIRST_ENTRY + OVERLAY_COLOURS,
};

/* A cross-fade must end before a clock that shows seconds changes again. */
static const float FADE_SECONDS = 0.6f;

/* A crisp edge shows each step of the drift, so it takes fewer of them than a burning sign. */
static const double DRIFT_SPEED = 0.25;

static const struct light_colour WOOD_FIRE = {1, 0.68f, 0.18f};
static const float AMBIENT_LIGHT = 0.7f; /* Over a cold fire, the sign has this brightness. */
static const float LIGHT_MAX = 1.6f;
static const float LIGHT_SECONDS = 0.08f; /* The light is smoothed with this time constant. */

/* Each change of light redraws the whole sign on the screen, so small ones are skipped. */
static const float LIGHT_STEP = 0.04f;

static bool is_shown(const struct compositor *compositor)
{
    return compositor->new.bounds.width || compositor->fade_left > 0;
}

static bool colours_equal(struct overlay_colour a, struct overlay_colour b)
{
    return memcmp(&a.colour, &b.colour, sizeof a.colour) == 0 && a.warmth == b.warmth;
}

void compositor_set(struct compositor *compositor, const struct overlay *overlay)
{
    struct overlay *new = &compositor->new;

    if (!overlay && !new->bounds.width)
        return;

    /* In the first half of a fade, the old sign is still the one that shows. */
    if (compositor->fade_left < 0.5f)
        compositor->old = *new;
    compositor->fade_left = compositor->has_drawn ? 1 : 0;

    if (!overlay) {
        /* Its colours stay, for the fade. */
        memset(new->pixels, 0, sizeof new->pixels);
        new->bounds = (struct rect){0};
        return;
    }
    for (int i = 0; i < OVERLAY_COLOURS; i++)
        if (!colours_equal(new->colours[i], overlay->colours[i]))
            compositor->cache_is_current = false;
    *new = *overlay;
}

void compositor_end_fade(struct compositor *compositor)
{
    compositor->fade_left = 0;
}

void compositor_set_ramp(struct compositor *compositor, const struct fire_model *model,
                         const struct palette *ramp)
{
    compositor->cache_is_current = false;
    compositor->light_colour = WOOD_FIRE;
    if (!ramp)
        return;

    /* The middle of the ramp is the flames' usual colour. Some white keeps every channel alive. */
    struct colour flame = ramp->colours[model->white_index / 2];
    float white = CHANNEL_MAX / 8.0f;
    float brightest = max_int(flame.red, max_int(flame.green, flame.blue)) + white;
    compositor->light_colour =
        (struct light_colour){(flame.red + white) / brightest, (flame.green + white) / brightest,
                              (flame.blue + white) / brightest};
}

void compositor_advance(struct compositor *compositor, float seconds,
                        const struct fire_activity *activity)
{
    float light = min_float(
        0.85f * activity->burn_rate + 0.15f * activity->embers + 0.5f * activity->flare, LIGHT_MAX);
    float response = compositor->age > 0 ? min_float(seconds / LIGHT_SECONDS, 1) : 1;

    compositor->age += (double)seconds;
    compositor->fade_left = positive_part(compositor->fade_left - seconds / FADE_SECONDS);
    compositor->light = flush_denormal(lerp(compositor->light, light, response));
    if (fabsf(compositor->light - compositor->shown_light) >= LIGHT_STEP)
        compositor->shown_light = compositor->light;
}

int compositor_headroom(const struct compositor *compositor)
{
    return compositor->new.bounds.width ? compositor->new.bottom + FLAME_GAP : 0;
}

static uint8_t lit_channel(uint8_t channel, float tint, float warmth, float brightness)
{
    return (uint8_t)min_int((int)(channel * lerp(1, tint, warmth) * brightness + 0.5f),
                            CHANNEL_MAX);
}

/* More light makes the sign both brighter and warmer. */
static struct colour lit(const struct compositor *compositor, struct overlay_colour paint,
                         float light)
{
    struct light_colour tint = compositor->light_colour;
    float brightness = lerp(AMBIENT_LIGHT, 0.98f, light);
    float warmth = paint.warmth * lerp(0.5f, 1, min_float(light, 1));

    return (struct colour){lit_channel(paint.colour.red, tint.red, warmth, brightness),
                           lit_channel(paint.colour.green, tint.green, warmth, brightness),
                           lit_channel(paint.colour.blue, tint.blue, warmth, brightness)};
}

static void light_entries(const struct compositor *compositor, float light, struct palette *palette)
{
    for (int i = 0; i < OVERLAY_COLOURS; i++)
        palette->colours[OVERLAY_FIRST_ENTRY + i] =
            lit(compositor, compositor->new.colours[i], light);
}

/* Fits a ramp of 256 entries into those below the sign's. Both of its ends are kept. */
static void squeeze_ramp(struct frame *frame, struct palette *palette)
{
    for (int entry = 0; entry < OVERLAY_FIRST_ENTRY; entry++)
        palette->colours[entry] =
            palette->colours[entry * (PALETTE_SIZE - 1) / (OVERLAY_FIRST_ENTRY - 1)];

    /* The loop covers whole rows, because the compiler vectorises one of fixed length. */
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < FRAME_WIDTH_MAX; x++)
            frame->pixels[y][x] =
                (uint8_t)(frame->pixels[y][x] * OVERLAY_FIRST_ENTRY / PALETTE_SIZE);
}

static void reset_cache(struct compositor *compositor, struct palette palette)
{
    light_entries(compositor, 1, &palette);
    for (int entry = 0; entry < PALETTE_SIZE; entry++) {
        compositor->reds[entry] = palette.colours[entry].red;
        compositor->greens[entry] = palette.colours[entry].green;
        compositor->blues[entry] = palette.colours[entry].blue;
    }
    memset(compositor->blend_cache, UINT8_MAX, sizeof compositor->blend_cache);
    memset(compositor->edge_cache, NOT_CACHED, sizeof compositor->edge_cache);
    compositor->cache_is_current = true;
}

static uint8_t search_palette(const struct compositor *compositor, int red, int green, int blue,
                              int first)
{
    int best = INT32_MAX; /* This packs the distance above the entry, which is in the low byte. */

    for (int entry = 0; entry < PALETTE_SIZE; entry++) {
        int r = compositor->reds[entry] - red, g = compositor->greens[entry] - green;
        int b = compositor->blues[entry] - blue;
        int is_excluded = (entry < first) | (entry >= ENTRIES_END);

        best = min_int(best, is_excluded << 30 | (3 * r * r + 4 * g * g + 2 * b * b) << 8 | entry);
    }
    return (uint8_t)best;
}

/* A mixture is a sum of weighted colours, whose weights come to 256 at most. */
struct mixture {
    int red, green, blue, weight;
};

static void mix_in(struct mixture *mixture, struct colour colour, int weight)
{
    mixture->red += colour.red * weight;
    mixture->green += colour.green * weight;
    mixture->blue += colour.blue * weight;
    mixture->weight += weight;
}

static struct colour usual_colour(const struct compositor *compositor, int entry)
{
    return (struct colour){(uint8_t)compositor->reds[entry], (uint8_t)compositor->greens[entry],
                           (uint8_t)compositor->blues[entry]};
}

/* Returns the entry for `sign` laid over the fire's entry `behind`. */
static uint8_t blend(struct compositor *compositor, struct mixture sign, uint8_t behind)
{
    /* A pixel that is mostly sign must have one of its entries, in order to dim along with it. */
    bool is_mostly_sign = sign.weight > 192;

    mix_in(&sign, usual_colour(compositor, behind), 256 - sign.weight);

    int red = (sign.red + 128) >> 8, green = (sign.green + 128) >> 8, blue = (sign.blue + 128) >> 8;
    uint32_t key = (uint32_t)(is_mostly_sign << 18 | red << 12 | green << 6 | blue);
    uint32_t *slot = &compositor->blend_cache[(key * 0x9e3779b1u >> 16) % BLEND_CACHE_SIZE];
    if (*slot >> 8 != key)
        *slot = key << 8 | search_palette(compositor, red, green, blue,
                                          is_mostly_sign ? OVERLAY_FIRST_ENTRY : 0);
    return (uint8_t)*slot;
}

static uint8_t blend_edge(struct compositor *compositor, int colour, int level, uint8_t behind)
{
    int entry = OVERLAY_FIRST_ENTRY + colour;
    struct mixture sign = {0};

    if (level == 0)
        return behind;
    if (level == EDGE_ALPHA_LEVELS - 1)
        return (uint8_t)entry;
    mix_in(&sign, usual_colour(compositor, entry), level * 256 / (EDGE_ALPHA_LEVELS - 1));
    return blend(compositor, sign, behind);
}

static inline void draw_pixel(struct compositor *compositor, struct overlay_pixel pixel,
                              uint8_t *out)
{
    int level = pixel.alpha / (256 / EDGE_ALPHA_LEVELS);
    uint8_t *cached = &compositor->edge_cache[pixel.colour][level][*out];

    if (*cached == NOT_CACHED)
        *cached = blend_edge(compositor, pixel.colour, level, *out);
    *out = *cached;
}

/* The old sign's colours may have left the DAC. Its pixels then get the nearest that are there. */
struct fade {
    int old_weight; /* It runs from FADE_LEVELS down to 0. */
    struct colour old_colours[OVERLAY_COLOURS];
    bool colour_stays[OVERLAY_COLOURS];
};

static void draw_fading_pixel(struct compositor *compositor, const struct fade *fade,
                              struct overlay_pixel old, struct overlay_pixel new, uint8_t *out)
{
    struct colour old_colour = fade->old_colours[old.colour];
    struct colour new_colour = usual_colour(compositor, OVERLAY_FIRST_ENTRY + new.colour);
    struct mixture sign = {0};

    mix_in(&sign, old_colour, old.alpha * fade->old_weight / FADE_LEVELS);
    mix_in(&sign, new_colour, new.alpha *(FADE_LEVELS - fade->old_weight) / FADE_LEVELS);
    if (sign.weight)
        *out = blend(compositor, sign, *out);
}

static void draw_row(struct compositor *compositor, const struct overlay_pixel *pixels, int count,
                     uint8_t *out)
{
    for (int x = 0; x < count; x++)
        if (pixels[x].alpha)
            draw_pixel(compositor, pixels[x], &out[x]);
}

/* Most of the sign stays the same when the clock ticks. */
static void draw_fading_row(struct compositor *compositor, const struct fade *fade,
                            const struct overlay_pixel *old, const struct overlay_pixel *new,
                            int count, uint8_t *out)
{
    for (int x = 0; x < count; x++) {
        if (!old[x].alpha && !new[x].alpha)
            continue;
        if (memcmp(&old[x], &new[x], sizeof *new) == 0 && fade->colour_stays[new[x].colour])
            draw_pixel(compositor, new[x], &out[x]);
        else
            draw_fading_pixel(compositor, fade, old[x], new[x], &out[x]);
    }
}

static void draw_sign(struct compositor *compositor, struct frame *frame)
{
    struct drift_pose pose = drift_pose_at(compositor->age * DRIFT_SPEED);
    int dx = pose.x, dy = pose.y / 2; /* Height is scarce above the fire. */
    struct fade fade = {.old_weight = (int)ceilf(compositor->fade_left * FADE_LEVELS)};
    struct rect area = compositor->new.bounds;

    if (fade.old_weight) {
        area = rect_union(area, compositor->old.bounds);
        for (int i = 0; i < OVERLAY_COLOURS; i++) {
            fade.old_colours[i] = lit(compositor, compositor->old.colours[i], 1);
            fade.colour_stays[i] =
                colours_equal(compositor->old.colours[i], compositor->new.colours[i]);
        }
    }
    area = rect_intersection(area, (struct rect){-dx, -dy, frame->width, frame->height});

    for (int y = area.y; y < area.y + area.height; y++) {
        const struct overlay_pixel *old = &compositor->old.pixels[y][area.x];
        const struct overlay_pixel *new = &compositor->new.pixels[y][area.x];
        uint8_t *out = &frame->pixels[y + dy][area.x + dx];

        if (fade.old_weight)
            draw_fading_row(compositor, &fade, old, new, area.width, out);
        else
            draw_row(compositor, new, area.width, out);
    }
}

void compositor_draw(struct compositor *compositor, const struct fire_model *model,
                     struct frame *frame, struct palette *palette)
{
    compositor->has_drawn = true;
    if (!is_shown(compositor))
        return;
    if (model->fills_palette)
        squeeze_ramp(frame, palette);
    if (!compositor->cache_is_current)
        reset_cache(compositor, *palette);
    draw_sign(compositor, frame);
    light_entries(compositor, compositor->shown_light, palette);
}
