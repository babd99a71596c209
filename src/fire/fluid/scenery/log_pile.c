#include "fire/fluid/scenery/log_pile.h"

#include <math.h>

#include "fire/fluid/grid/noise.h"
#include "fire/fluid/scenery/wood_texture.h"

static const float SHADOW = 6; /* pixels that a log darkens around it */

struct vector {
    float x, y, z; /* z points at the viewer */
};

/* A log's own directions. `across` points downwards. */
struct axes {
    float length;
    struct vector along, across;
};

/* Where a pixel lies on a log. */
struct place {
    float along; /* pixels from the edge of the near end's face; negative on the face */
    float side;  /* -1 at the top, 1 at the bottom */
    float out;   /* towards the viewer: 0 at the top and bottom, 1 between */
    float radius;
    float outside; /* pixels beyond the outline */
};

static float dot(struct vector a, struct vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* 1 in the heart, about a third at its edge, and fading beyond. */
static float nearness(const struct ellipse *heart, float x, float y)
{
    float out =
        squared((x - heart->x) / heart->half_width) + squared((y - heart->y) / heart->half_height);

    return 1 / squared(1 + 0.7f * out);
}

/* Light comes from the flames above, from the coals below, and a little from the room. */
static struct surface lit(struct grain grain, struct vector normal, const struct ellipse *heart,
                          float x, float y)
{
    float inwards = clamp_float((heart->x - x) / heart->half_width, -1, 1);
    struct vector to_flames = {0.45f * inwards, -0.85f, 0.25f},
                  to_coals = {0.3f * inwards, 0.9f, 0.1f};
    float near = nearness(heart, x, y), lightness = grain.lightness / dot(normal, normal);
    float flames = squared(positive_part(dot(normal, to_flames))) * (0.55f + 0.25f * near);
    float coals = squared(positive_part(dot(normal, to_coals))) * 0.7f * near;
    float room = squared(positive_part(normal.z)) * 0.33f;

    return (struct surface){
        .warm = lightness * ((flames + room) * (1 - grain.ashen) + coals),
        .pale = lightness * (flames + room) * grain.ashen,
        .coal = grain.glow,
    };
}

static struct axes axes_of(const struct log *log)
{
    float length = hypotf(log->x1 - log->x0, log->y1 - log->y0);
    float dx = (log->x1 - log->x0) / length, dy = (log->y1 - log->y0) / length;

    return (struct axes){length, {dx, dy, 0}, {dx < 0 ? dy : -dy, fabsf(dx), 0}};
}

static struct vector turned(const struct axes *axes, float along, float across, float out)
{
    return (struct vector){along * axes->along.x + across * axes->across.x,
                           along * axes->along.y + across * axes->across.y, out};
}

/* The outline is lumpy, the near end an ellipse and the far end ragged. */
static struct place place_on(const struct log *log, const struct axes *axes, uint32_t seed,
                             float along, float across)
{
    float radius = lerp(log->radius0, log->radius1, clamp_float(along / axes->length, 0, 1)) *
                   (1 + 0.13f * noise_rough(seed + 10 + (across > 0), along / 24, 0.5f));
    float side = clamp_float(across / radius, -1, 1), out = sqrtf(1 - side * side);
    float face = radius * log->facing * out;
    float far_end =
        axes->length + 0.4f * radius * out - 3 * noise_rough(seed + 12, across / 3, 0.5f);
    float outside = fmaxf(fabsf(across) - radius, fmaxf(-face - along, along - far_end));

    return (struct place){along - face, side, out, radius, outside};
}

static struct surface log_surface(const struct pile *pile, const struct log *log,
                                  const struct axes *axes, uint32_t seed, struct place at, int x,
                                  int y)
{
    float blotch = noise_rough(seed + 13, at.along / 26, at.side * at.radius / 11);
    float exposed = nearness(&pile->heart, x, y) * (0.8f + 0.45f * at.side + 0.7f * blotch);
    float heat = clamp_float(exposed + log->burnt - 0.5f, 0, 1);
    struct grain grain;
    struct vector normal;

    if (at.along < 0) {
        grain =
            wood_end(seed, at.along / (at.radius * log->facing) + at.out, at.side, at.radius, heat);
        normal = turned(axes, -0.5f, -0.2f, 1);
    } else {
        grain = wood_side(seed, at.along, at.radius * asinf(at.side), heat);
        normal = turned(axes, grain.tilt_along, at.side + grain.tilt_around * at.out,
                        at.out - grain.tilt_around * at.side);
    }

    struct surface surface = lit(grain, normal, &pile->heart, x, y);
    float uneven = 1 + 0.3f * noise_at(seed + 14, (x + 4 * at.side) / 11, at.side);

    /* Flames wrap around the underside, and must be ever brighter to climb the front. */
    surface.occlusion = log->cover * uneven * smoothstep(2, -0.6f, at.side);
    return surface;
}

static void paint_log(const struct pile *pile, const struct log *log, struct scenery *scenery,
                      uint32_t seed)
{
    struct axes axes = axes_of(log);
    float reach = 1.1f * fmaxf(log->radius0, log->radius1) + SHADOW;

    for (int y = max_int((int)(fminf(log->y0, log->y1) - reach), 0); y < FRAME_HEIGHT; y++) {
        for (int x = 0; x < FRAME_WIDTH; x++) {
            struct vector from_end = {x - log->x0, y - log->y0, 0};
            float along = dot(from_end, axes.along), across = dot(from_end, axes.across);

            if (fabsf(across) > reach || along < -reach || along > axes.length + reach)
                continue;

            struct place at = place_on(log, &axes, seed, along, across);

            if (at.outside > 0)
                scenery_shade(scenery, x, y, lerp(0.3f, 1, smoothstep(0, SHADOW, at.outside)));
            if (at.outside < 0.5f) {
                scenery_paint(scenery, x, y, log_surface(pile, log, &axes, seed, at, x, y),
                              0.5f - at.outside);
                scenery->drag[cell(x / CELL, y / CELL)] = pile->drag;
            }
        }
    }
}

/* Lumps that are lit from above, and glow from below and between; hottest in the middle. */
static void paint_coal(const struct ellipse *heap, struct scenery *scenery, uint32_t seed, int x,
                       int y)
{
    const float width = 8.5f, height = 5; /* of a lump */
    float wavy = 1.5f * noise_at(seed + 3, x / 5.0f, y / 4.0f);
    struct plate lump = noise_plate(seed, (x + wavy) / width, (y + wavy) / height, 1);
    float out =
        0.1f * lump.tone + sqrtf(squared((x - width * lump.dx - heap->x) / heap->half_width) +
                                 squared((y - height * lump.dy - heap->y) / heap->half_height));

    if (out > 1.1f)
        return;

    float heat =
        clamp_float(1.1f - out * out + 0.4f * noise_at(seed + 4, x / 19.0f, y / 7.0f), 0, 1);
    float face = smoothstep(0, 0.25f, lump.crack),
          speckle = noise_rough(seed + 5, x / 3.0f, y / 2.0f);
    float light = face * (0.12f - 0.25f * lump.dy + 0.06f * speckle) * (1.3f - out);
    float core =
        heat * smoothstep(-0.6f, 0.9f, lump.tone) * (0.44f + 0.3f * lump.dy + 0.2f * speckle);
    struct surface coal = {0.6f * light, 0.7f * light, lerp(0.5f * heat * heat, core, face), 0};

    scenery_paint(scenery, x, y, coal, 1);
}

void pile_paint(const struct pile *pile, struct scenery *scenery, uint32_t seed, bool with_logs)
{
    for (int y = (int)(pile->coals.y - 1.3f * pile->coals.half_height); y < FRAME_HEIGHT; y++)
        for (int x = 0; x < FRAME_WIDTH; x++)
            paint_coal(&pile->coals, scenery, seed, x, y);
    for (uint32_t i = 0; with_logs && i < pile->log_count; i++)
        paint_log(pile, &pile->logs[i], scenery, seed + 100 * (i + 1));
}

static void open_seam(const struct seam *seam, struct layer *vents, float width, float height)
{
    for (int x = (int)seam->x0; x < (int)seam->x1; x++) {
        float middle = lerp(seam->y0, seam->y1, (x - seam->x0) / (seam->x1 - seam->x0));
        float ends = smoothstep(0, 14, fminf(x - seam->x0, seam->x1 - x));
        float sides = smoothstep(1.2f, 0.1f, fabsf(2.0f * x - FRAME_WIDTH) / width);
        int bottom = min_int((int)(middle + height / 2), FRAME_HEIGHT - 1);

        for (int y = (int)(middle - height / 2); y <= bottom; y++) {
            float depth = smoothstep(1, 0.2f, 2 * fabsf(y - middle) / height);

            layer_set(vents, x, y,
                      fmaxf(layer_get(vents, x, y), seam->opening * ends * sides * depth));
        }
    }
}

void pile_open(const struct pile *pile, struct layer *vents, float width, float height,
               bool with_logs)
{
    if (!with_logs)
        open_seam(&pile->coal_seam, vents, width, height);
    for (size_t i = 0; with_logs && i < pile->seam_count; i++)
        open_seam(&pile->seams[i], vents, width, height);
}
