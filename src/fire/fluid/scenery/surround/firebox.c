/*
 * The firebox is seen from straight ahead, in one-point perspective: a back wall, two side walls
 * that splay out towards the eye, and a floor. The relief of the bricks is shaded once, for a light
 * at the fire's heart. How bright that light is comes later, from the light map.
 */
#include <math.h>

#include "fire/fluid/grid/noise.h"
#include "fire/fluid/scenery/surround/surround.h"

enum { BRICKS = 100, CHIPS = 110, PITS = 120, SOOT = 130, ASH = 140, RUST = 150 };

static const float BRICK_LENGTH = 38, COURSE = 14, HALF_JOINT = 1.1f;
static const float EYE_HEIGHT = 115;
static const float SPLAY = 0.0062f; /* A side wall's scale grows by this with each pixel. */
static const float GRATE_PITCH = 31;

/* `along` and `up` are on the wall. `to_light` is a unit vector in the same plane. */
static struct surface brickwork(uint32_t seed, float along, float up, struct point to_light)
{
    float rough = noise_fractal(seed + CHIPS, along / 7, up / 5);
    float stain = noise_at(seed + PITS + 1, along / 23, up / 17);
    float pits = noise_at(seed + PITS, along / 1.9f, up / 1.5f);
    int course = floor_to_int(up / COURSE);
    float place = along / BRICK_LENGTH + 0.5f * (float)(course & 1) +
                  0.1f * noise_hash(seed + BRICKS, 0, course);
    int brick = floor_to_int(place);
    float dx = (place - (float)brick - 0.5f) * BRICK_LENGTH;
    float dy =
        up - ((float)course + 0.5f) * COURSE + 0.5f * noise_hash(seed + BRICKS + 1, brick, course);
    float to_side = BRICK_LENGTH / 2 - fabsf(dx), to_bed = COURSE / 2 - fabsf(dy);
    float inside = min_float(to_side, to_bed) - HALF_JOINT + 1.1f * rough -
                   0.9f * smoothstep(5, 0, to_side + to_bed - 2 * HALF_JOINT);

    /* A worn edge is bright where it faces the fire, and dark where it does not. */
    float facing = to_side < to_bed ? to_light.x * (dx < 0 ? -1.0f : 1.0f)
                                    : to_light.y * (dy < 0 ? -1.0f : 1.0f);
    float tone = noise_hash(seed + BRICKS + 2, brick, course);
    float face = 0.6f * (1 + 0.17f * tone + 0.3f * rough + 0.14f * pits + 0.3f * stain) *
                 (1 + 0.45f * facing * smoothstep(2.4f, 0.4f, inside));
    struct surface mortar = {MATERIAL_FLOOR, .reflectance = (0.34f - 0.1f * facing) *
                                                            (1 + 0.3f * pits + 0.9f * stain)};
    bool is_buff = noise_hash(seed + BRICKS + 3, brick, course) + 0.6f * rough > 0.4f;

    return surface_over(
        (struct surface){is_buff ? MATERIAL_ACCENT : MATERIAL_WALL, .reflectance = face}, mortar,
        inside + 0.5f);
}

/* Returns the share of light that the soot leaves. Soot is thickest in a plume above the flames. */
static float clean_share(const struct stage *stage, float x, float y)
{
    const struct stage_layout *layout = stage->layout;
    float streaks = noise_fractal(stage->seed + SOOT, x / 26, y / 60);
    float patches = noise_fractal(stage->seed + SOOT + 3, x / 47, y / 31);
    float risen = (y - layout->heart.y) / layout->flame_height;
    float plume = smoothstep(1.25f, 0.1f, fabsf(x) / layout->wall_half_width + 0.45f * streaks);

    return (1 - 0.62f * plume * smoothstep(0, 1.1f, risen)) *
           (0.84f + 0.3f * streaks + 0.42f * patches);
}

/* `scale` is how much larger than the back wall this part of the walls appears. */
static struct surface wall(const struct stage *stage, float x, float y, float scale)
{
    const struct stage_layout *layout = stage->layout;
    float past_corner = fabsf(x) - layout->wall_half_width,
          up = EYE_HEIGHT + (y - EYE_HEIGHT) / scale;
    float dx = -x, dy = layout->heart.y + 15 - y, distance = sqrtf(dx * dx + dy * dy + 400);
    float along =
        past_corner < 0 ? x : (x < 0 ? -1.0f : 1.0f) * (200 + 1.75f * past_corner / scale);
    struct surface surface = brickwork(stage->seed, along, up - layout->horizon,
                                       (struct point){dx / distance, dy / distance});

    /* The side walls face the fire. Little light gets into the corners. */
    surface.reflectance *= clean_share(stage, x, y) *
                           lerp(0.95f, 1.5f * lerp(1, 0.45f, smoothstep(8, 60, past_corner)),
                                smoothstep(-1, 2, past_corner)) *
                           lerp(0.5f, 1, smoothstep(0, 9, fabsf(past_corner))) *
                           lerp(0.55f, 1, smoothstep(0, 14, up - layout->horizon));
    return surface;
}

static float grate_half_width(const struct stage_layout *layout)
{
    return 0.8f * layout->base.half_width;
}

/* Returns the offset of x from the nearest of the grate's bars. */
static float from_bar(const struct stage_layout *layout, float x)
{
    int outermost = (int)(grate_half_width(layout) / GRATE_PITCH - 0.5f);
    int bar = clamp_int(floor_to_int(x / GRATE_PITCH), -outermost - 1, outermost);

    return x - ((float)bar + 0.5f) * GRATE_PITCH;
}

static struct surface floor_at(const struct stage *stage, float x, float y)
{
    const struct stage_layout *layout = stage->layout;
    float scale = (EYE_HEIGHT - y) / (EYE_HEIGHT - layout->horizon), across = x / scale;
    float back = 330 / scale;
    struct surface surface =
        brickwork(stage->seed + 1, 0.9f * across, 0.42f * back, (struct point){0, 0.6f});
    float drifts = noise_fractal(stage->seed + ASH, across / 16, back / 14);
    float grit = noise_at(stage->seed + ASH + 3, x / 1.8f, y / 1.2f);
    struct ellipse spill = {0, layout->base.y, 1.25f * layout->base.half_width,
                            0.95f * layout->base.y};
    struct surface ash = {MATERIAL_ASH, .reflectance = 0.72f * (1 + 0.35f * drifts + 0.3f * grit)};

    surface.material = MATERIAL_FLOOR;
    surface.reflectance *= 1.55f;
    surface = surface_over(ash, surface,
                           1.3f * depth_in(spill, x, y) + 0.9f * drifts + 0.35f * grit + 0.25f);

    /* Crumbs of char lie in the ash. */
    surface.reflectance *= 1 - 0.6f * smoothstep(0.75f, 1, grit - 0.5f * drifts);

    /* The shadows of the grate's bars fan out towards the eye. */
    float in_front = positive_part(layout->base.y - 8 - y);
    float off_shadow = fabsf(from_bar(layout, x / (1 + 0.03f * in_front)));

    surface.reflectance *=
        1 - 0.55f * smoothstep(0, 3, in_front) * smoothstep(4 + 0.15f * in_front, 1, off_shadow);
    return surface;
}

/* The grate is a rail on two legs, with bars that curve up from it to hold the logs. */
static struct surface with_grate(const struct stage *stage, float x, float y, struct surface behind)
{
    const struct stage_layout *layout = stage->layout;
    float rail_y = layout->base.y - 7, half_width = grate_half_width(layout), up = y - rail_y;

    if (up > 25 || fabsf(x) > half_width + 16)
        return behind;

    float off_bar = from_bar(layout, x / (1 + 0.0022f * up));
    float off_leg = fabsf(x) - (half_width - 8 + 0.05f * squared(up));
    float in_rail = min_float(2.4f - fabsf(up), half_width - fabsf(x));
    float in_bar =
        min_float(2.7f - fabsf(off_bar), min_float(up + 4, 19 - up - 0.35f * squared(off_bar)));
    float in_leg = min_float(2.6f - fabsf(off_leg), min_float(-up, up + 13));
    float inside = max_float(in_rail, max_float(in_bar, in_leg));

    /* Lit from behind, the iron is black but for its upper and inner edges. */
    float lit_side =
        in_bar > in_rail ? (x < 0 ? off_bar : -off_bar) / 2.7f + smoothstep(15, 19, up) : up / 2.4f;
    float rust = noise_at(stage->seed + RUST, x / 3, y / 2);
    struct surface iron = {
        .material = MATERIAL_FLOOR,
        .reflectance = (0.07f + 0.5f * squared(clamp_float(lit_side, 0, 1))) * (1 + 0.45f * rust),
        .foreground = 1,
    };

    return surface_over(iron, behind, inside + 0.5f);
}

struct surface firebox_surface(const struct stage *stage, float x, float y)
{
    const struct stage_layout *layout = stage->layout;

    x -= stage->drift;

    float scale = 1 + SPLAY * positive_part(fabsf(x) - layout->wall_half_width);
    float above_floor = y - (EYE_HEIGHT + (layout->horizon - EYE_HEIGHT) * scale);
    struct surface surface = above_floor > 0 ? wall(stage, x, y, scale) : floor_at(stage, x, y);

    if (above_floor <= 0)
        surface.reflectance *= lerp(0.45f, 1, smoothstep(0, -7, above_floor));
    surface.ambient = 0.04f * surface.reflectance;
    return with_grate(stage, x, y, surface);
}
