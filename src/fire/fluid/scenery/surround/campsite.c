/* From back to front, a campsite has a starry sky, firs, the ground and a ring of stones. */
#include <math.h>

#include "fire/fluid/grid/noise.h"
#include "fire/fluid/scenery/surround/surround.h"

enum { STARS = 100, HAZE = 110, FIRS = 120, SOIL = 130, GRASS = 140, STONES = 150 };

static const float STAR_PITCH = 13, FIR_PITCH = 11;
static const double SKY_PIXELS_A_MINUTE = 0.12;

static struct surface sky(const struct stage *stage, float x, float y)
{
    /* The stars turn, and come round again after some weeks. */
    float turned = x + (float)fmod(stage->minutes * SKY_PIXELS_A_MINUTE, 8192);
    int column = floor_to_int(turned / STAR_PITCH), row = floor_to_int(y / STAR_PITCH);
    float dx =
        turned -
        ((float)column + 0.5f + 0.38f * noise_hash(stage->seed + STARS, column, row)) * STAR_PITCH;
    float dy = y - ((float)row + 0.5f + 0.38f * noise_hash(stage->seed + STARS + 1, column, row)) *
                       STAR_PITCH;
    float magnitude = positive_part(noise_hash(stage->seed + STARS + 2, column, row));
    float above = y - stage->layout->horizon;
    float star = squared(squared(magnitude)) * positive_part(1 - fabsf(dx)) * (fabsf(dy) < 0.5f) *
                 smoothstep(15, 70, above);
    float haze = noise_fractal(stage->seed + HAZE, turned / 90, y / 30);
    float level = lerp(0.04f, 0.02f, smoothstep(0, 150, above)) * (1 + 0.18f * haze);

    return (struct surface){star > 0.1f ? MATERIAL_ACCENT : MATERIAL_WALL,
                            .ambient = level + 0.16f * star};
}

/* Returns how many pixels the point lies inside the firs. */
static float inside_firs(const struct stage *stage, float x, float above)
{
    float boughs = noise_at(stage->seed + FIRS, x / 2.5f, above / 1.7f);
    float inside = 12 + 5 * noise_at(stage->seed + FIRS + 1, x / 9, 0.5f) - above;
    int nearest = floor_to_int(x / FIR_PITCH);

    for (int fir = nearest - 1; fir <= nearest + 1; fir++) {
        float trunk =
            ((float)fir + 0.5f + 0.45f * noise_hash(stage->seed + FIRS + 2, fir, 0)) * FIR_PITCH;
        float height = 24 + 11 * noise_hash(stage->seed + FIRS + 3, fir, 0) + 0.11f * fabsf(trunk);

        inside =
            max_float(inside, 0.24f * (height - above) * (1 + 0.45f * boughs) - fabsf(x - trunk));
    }
    return inside;
}

static struct surface ground(const struct stage *stage, float x, float y)
{
    const struct stage_layout *layout = stage->layout;
    /* Nearness is about 1 at the frame's bottom edge. */
    float nearness = (layout->horizon + 14 - y) / layout->horizon;
    float across = x / nearness, back = 90 / nearness;
    float soil = noise_fractal(stage->seed + SOIL, across / 20, back / 7);
    float grit = noise_at(stage->seed + SOIL + 3, x / 2.2f, y / 1.2f);
    float blades = noise_at(stage->seed + GRASS, x / 1.3f + 0.3f * y * soil, y / 4);
    struct ellipse trodden = {0, layout->base.y, 1.55f * layout->base.half_width,
                              1.35f * layout->base.y};
    float grass = smoothstep(0.25f, -0.35f, depth_in(trodden, x, y) + 0.6f * soil);
    struct surface earth = {
        .material = MATERIAL_FLOOR,
        .reflectance =
            lerp(0.78f + 0.42f * soil + 0.22f * grit, 0.45f + 0.33f * blades + 0.35f * soil, grass),
    };
    struct surface ash = {MATERIAL_ASH, .reflectance = 0.36f + 0.2f * grit};

    earth = surface_over(ash, earth, 2.5f * depth_in(layout->base, x, y) + soil + 0.9f);
    earth.reflectance *= lerp(0.1f, 1, smoothstep(0.2f, 0.75f, nearness));
    earth.ambient = 0.012f * earth.reflectance;
    return earth;
}

/* `around` is the stone's place on the ring, as a point of the unit circle. */
static struct surface with_stone(const struct stage *stage, int stone, struct point around, float x,
                                 float y, struct surface behind)
{
    const struct ellipse *base = &stage->layout->base;
    uint32_t seed = stage->seed + STONES + 8 * (uint32_t)stone;
    float size =
        (0.1f * base->half_width + 2) * (1 - 0.2f * around.y) * (1 + 0.3f * noise_hash(seed, 0, 0));
    float dx = (x - 1.04f * base->half_width * around.x) / size;
    float dy = (y - base->y - 2 - 1.08f * base->half_height * around.y) /
               (size * (0.62f + 0.1f * noise_hash(seed, 1, 0)));

    if (fabsf(dx) > 2.4f || fabsf(dy) > 2.6f)
        return behind;

    /* The stone's shadow falls away from the fire. */
    float shadow = squared(dx - 0.75f * around.x) + squared(dy - 0.7f * around.y + 0.55f);
    float facets = noise_fractal(seed + 1, 1.2f * dx + 4, 1.2f * dy + 4);
    struct plate face = noise_plate(seed + 5, 0.9f * dx + 4, 0.9f * dy + 4, 0.9f);
    float out =
        sqrtf(dx * dx + squared(dy < 0 ? 1.25f * dy : dy)) + 0.2f * facets + 0.13f * face.tone;

    /* Each flat face takes the slope that a round stone would have at its middle. */
    float face_x = dx - 0.6f * face.dx, face_y = dy - 0.6f * face.dy;
    float lit = 0.7f * face_y - 0.8f * face_x * around.x + 0.5f * around.y * (1 - out * out) +
                0.25f * facets + 0.15f * face.tone;
    struct surface rock = {
        .material = MATERIAL_ASH,
        .reflectance = (0.09f + 0.9f * smoothstep(-0.1f, 0.9f, lit)) *
                       (1 + 0.3f * noise_at(seed + 4, x / 1.6f, y / 1.4f)),
        .ambient = 0.012f,
        .foreground = around.y < -0.2f ? 1 : 0,
    };

    if (behind.foreground == 0)
        behind.reflectance *= lerp(0.4f, 1, smoothstep(0.5f, 1.7f, shadow));
    return surface_over(rock, behind, 0.7f * size * (1 - out) + 0.5f);
}

/* The ring is listed from back to front. Each point stands for a stone on either side. */
static const struct point RING[] = {
    {0.13f, 0.99f}, {0.39f, 0.92f}, {0.63f, 0.78f}, {0.84f, 0.54f},  {0.98f, 0.14f},
    {0.96f, -0.3f}, {0.82f, -0.6f}, {0.62f, -0.8f}, {0.38f, -0.93f}, {0.13f, -0.99f},
};

struct surface campsite_surface(const struct stage *stage, float x, float y)
{
    const struct stage_layout *layout = stage->layout;
    float above = y - layout->horizon;

    x -= stage->drift;
    if (above > 65)
        return sky(stage, x, y);
    if (above > 0) {
        float needles = noise_fractal(stage->seed + FIRS + 4, x / 6, y / 3);
        struct surface firs = {MATERIAL_FLOOR, .reflectance = 0.085f * (1 + needles)};

        return surface_over(firs, sky(stage, x, y), inside_firs(stage, x, above) + 0.5f);
    }

    struct surface surface = ground(stage, x, y);

    for (int i = 0; i < 2 * (int)COUNT(RING); i++) {
        struct point around = {i % 2 ? RING[i / 2].x : -RING[i / 2].x, RING[i / 2].y};

        if (fabsf(x - layout->base.half_width * around.x) < 50)
            surface = with_stone(stage, i, around, x, y, surface);
    }
    return surface;
}
