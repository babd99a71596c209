#include "fire/fluid/wood.h"

#include <math.h>

#include "fire/fluid/noise.h"

struct vector {
    float x, y, z; /* z points at the viewer */
};

/* A point of a log, before it is lit. */
struct grain {
    struct vector normal;
    float lightness; /* how much light it gives back */
    float ashen;     /* the part of that which is grey */
    float glow;
};

static float dot(struct vector a, struct vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static float positive(float value)
{
    return value > 0 ? value : 0;
}

/* 1 in the heart, about a third at its edge, and fading beyond. */
static float nearness(const struct heart *heart, float x, float y)
{
    float dx = (x - heart->x) / heart->width, dy = (y - heart->y) / heart->height;
    float falloff = 1 + 0.7f * (dx * dx + dy * dy);

    return 1 / (falloff * falloff);
}

/* Light comes from the flames above, from the coals below, and a little from the room. */
static struct surface lit(struct grain grain, const struct heart *heart, float x, float y)
{
    float inwards = clamp_float((heart->x - x) / heart->width, -1, 1);
    float near = nearness(heart, x, y), length = sqrtf(dot(grain.normal, grain.normal));
    float flames =
        positive(dot(grain.normal, (struct vector){0.45f * inwards, -0.85f, 0.25f})) / length;
    float coals = positive(dot(grain.normal, (struct vector){0.3f * inwards, 0.9f, 0.1f})) / length;
    float room = positive(grain.normal.z) / length;
    float white =
        grain.lightness * (flames * flames * (0.55f + 0.25f * near) + 0.33f * room * room);
    float red = grain.lightness * coals * coals * 0.7f * near;

    return (struct surface){white * (1 - grain.ashen) + red, white * grain.ashen, grain.glow, 0};
}

/* `along` and `around` are in pixels on the surface; the normal's x and y are its tilt in them. */
static struct grain bark(uint32_t seed, float along, float around)
{
    float wavy = around + 2.5f * noise_at(seed + 3, along / 13, (double)(around / 9));
    struct plate ridge = noise_plate(seed, along / 21, wavy / 4.6f, 1);
    float fibre = noise_rough(seed + 4, along / 7, wavy / 1.5f);
    float raised = smoothstep(0, 0.22f, ridge.crack);

    return (struct grain){
        .normal = {0.3f * ridge.dx, 0.9f * ridge.dy + 0.3f * fibre, 0},
        .lightness = mix(0.2f, 0.8f + 0.2f * ridge.tone + 0.35f * fibre, raised),
        .ashen = 0.42f + 0.1f * ridge.tone,
    };
}

/* Charred wood shrinks into blocks. The cracks between them glow, and ash whitens their faces. */
static struct grain charcoal(uint32_t seed, float along, float around, float heat)
{
    float wavy = around + 1.6f * noise_at(seed + 3, along / 11, (double)(around / 9));
    float stagger = 7 * noise_at(seed + 5, along / 40, (double)(wavy / 5));
    struct plate block = noise_plate(seed + 7, (along + stagger) / 10, wavy / 6.2f, 0.6f);
    float speckle = noise_rough(seed + 4, along / 3.5f, wavy / 2);
    float face = smoothstep(0.01f, 0.1f + 0.1f * heat, block.crack);
    float ash = smoothstep(0, 0.7f, 0.5f * block.tone + 0.7f * speckle) * face;
    float open = smoothstep(
        -0.5f, 0.5f, noise_at(seed + 6, along / 9, (double)(wavy / 6)) + 1.3f * heat - 0.45f);

    return (struct grain){
        .normal = {0.6f * block.dx, 0.7f * block.dy + 0.2f * speckle, 0},
        .lightness = face * (0.3f + 0.45f * ash),
        .ashen = 0.5f + 0.3f * ash,
        .glow = mix(open * (0.3f + 0.22f * heat),
                    positive(heat - 0.5f + 0.2f * block.tone) * (0.4f + 0.3f * speckle), face),
    };
}

static struct grain blended(struct grain a, struct grain b, float part)
{
    return (struct grain){
        {mix(a.normal.x, b.normal.x, part), mix(a.normal.y, b.normal.y, part), 0},
        mix(a.lightness, b.lightness, part),
        mix(a.ashen, b.ashen, part),
        mix(a.glow, b.glow, part),
    };
}

/* The sawn end at u, v in the unit circle: rings, splits that run outwards, and the bark. */
static struct grain end_grain(uint32_t seed, float u, float v, float radius, float heat)
{
    float out = hypotf(u - 0.1f, v + 0.12f), edge = hypotf(u, v),
          angle = atan2f(v + 0.12f, u - 0.1f);
    float rough = noise_rough(seed + 8, 3 * u, 3 * v);
    float rings = sinf((out + 0.07f * rough) * radius * 1.75f);
    float split =
        noise_plate(seed + 9, angle * 0.9f + 0.12f * rough, 0.5f, 0.9f).crack * out * radius;
    float whole = smoothstep(0.1f, 0.8f, split + 0.8f * smoothstep(0.5f, 1, out));
    float wood = 1 - smoothstep(0.78f, 0.88f, edge + 0.08f * rough);

    return (struct grain){
        .lightness =
            mix(0.45f, (1.45f + 0.3f * rings + 0.4f * rough) * mix(0.15f, 1, whole), wood) *
            (1 - 0.6f * heat),
        .ashen = 0.36f,
        .glow = heat * 0.8f * wood * (1 - whole),
    };
}

/* A log's own coordinates. `across` points downwards. */
struct axes {
    float length;
    struct vector along, across;
};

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

static void paint_log_pixel(struct scenery *scenery, const struct log *log, const struct axes *axes,
                            const struct heart *heart, uint32_t seed, int x, int y)
{
    struct vector from_end = {x - log->x0, y - log->y0, 0};
    float along = dot(from_end, axes->along), across = dot(from_end, axes->across);
    float radius = mix(log->radius0, log->radius1, clamp_float(along / axes->length, 0, 1));

    if (fabsf(across) > radius + 7 || along < -radius - 7 || along > axes->length + radius + 7)
        return;
    radius *= 1 + 0.13f * noise_rough(seed + 10 + (across > 0), along / 24, 0.5f);

    float side = clamp_float(across / radius, -1, 1), out = sqrtf(1 - side * side);
    float bulge = radius * log->facing * out; /* of the ends' ellipses */
    float ragged = 3 * noise_rough(seed + 12, across / 3, 0.5f);
    float beyond =
        fmaxf(fabsf(across) - radius,
              fmaxf(-bulge - along, along - axes->length - 0.4f * radius * out + ragged));

    if (beyond > 0)
        scenery_shade(scenery, x, y, mix(0.3f, 1, smoothstep(0, 6, beyond)));
    if (beyond > 0.5f)
        return;

    float blotch = noise_rough(seed + 13, along / 26, across / 11);
    float heat = clamp_float(
        nearness(heart, x, y) * (0.8f + 0.45f * side + 0.7f * blotch) + log->burnt - 0.5f, 0, 1);
    struct grain grain;

    if (along < bulge) {
        grain = end_grain(seed, along / (radius * log->facing), side, radius, heat);
        grain.normal = turned(axes, -0.5f, -0.2f, 1);
    } else {
        float around = radius * asinf(side), charred = smoothstep(0.1f, 0.3f, heat);

        grain = blended(bark(seed, along - bulge, around),
                        charcoal(seed, along - bulge, around, heat), charred);
        grain.normal =
            turned(axes, grain.normal.x, side + grain.normal.y * out, out - grain.normal.y * side);
    }

    struct surface surface = lit(grain, heart, x, y);
    float lick = noise_at(seed + 14, (x + 4 * side) / 11.0f, (double)side);

    surface.hide = log->cover * (1 + 0.3f * lick) * smoothstep(2, -0.6f, side);
    scenery_paint(scenery, x, y, surface, clamp_float(0.5f - beyond, 0, 1));
    scenery->drag[cell(x / CELL, y / CELL)] = 0.08f;
}

void paint_log(struct scenery *scenery, const struct log *log, const struct heart *heart,
               uint32_t seed)
{
    struct axes axes = axes_of(log);

    for (int y = 0; y < FRAME_HEIGHT; y++)
        for (int x = 0; x < FRAME_WIDTH; x++)
            paint_log_pixel(scenery, log, &axes, heart, seed, x, y);
}

void paint_coals(struct scenery *scenery, const struct heart *heap, uint32_t seed)
{
    for (int y = max_int((int)(heap->y - 1.3f * heap->height), 0); y < FRAME_HEIGHT; y++) {
        for (int x = 0; x < FRAME_WIDTH; x++) {
            float wavy = 1.5f * noise_at(seed + 3, x / 5.0f, y / 4.0);
            struct plate lump = noise_plate(seed, (x + wavy) / 8.5f, (y + wavy) / 5, 1);
            float out = hypotf((x - 8.5f * lump.dx - heap->x) / heap->width,
                               (y - 5 * lump.dy - heap->y) / heap->height) +
                        0.1f * lump.tone;
            float heat =
                clamp_float(1.1f - out * out + 0.4f * noise_at(seed + 4, x / 19.0f, y / 7.0), 0, 1);
            float face = smoothstep(0, 0.25f, lump.crack),
                  speckle = noise_rough(seed + 5, x / 3.0f, y / 2.0f);
            float light = face * (0.1f - 0.2f * lump.dy + 0.05f * speckle) * (1.3f - out);
            float core = heat * smoothstep(-0.6f, 0.9f, lump.tone) *
                         (0.42f + 0.3f * lump.dy + 0.2f * speckle);

            if (out < 1.1f)
                scenery_paint(scenery, x, y,
                              (struct surface){0.5f * light, 0.7f * light,
                                               mix(0.48f * heat * heat, core, face), 0},
                              1);
        }
    }
}

void open_seam(struct layer *vents, const struct seam *seam, float width, float height)
{
    for (int x = max_int((int)seam->x0, 0); x < min_int((int)seam->x1, FRAME_WIDTH); x++) {
        float middle = mix(seam->y0, seam->y1, (x - seam->x0) / (seam->x1 - seam->x0));
        float ends = smoothstep(0, 14, fminf(x - seam->x0, seam->x1 - x));
        float sides = smoothstep(1.2f, 0.1f, fabsf(x - FRAME_WIDTH / 2.0f) / (width / 2));

        for (int y = max_int((int)(middle - height / 2), 0);
             y < min_int((int)(middle + height / 2) + 1, FRAME_HEIGHT); y++) {
            float off = 2 * (y - middle) / height;

            layer_set(vents, x, y,
                      fmaxf(layer_get(vents, x, y),
                            seam->opening * ends * sides * smoothstep(1, 0.2f, fabsf(off))));
        }
    }
}
