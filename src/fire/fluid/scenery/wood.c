/*
 * Each point of a log goes through the same states: bark or split wood, scorched, black char that
 * cracks into plates, glowing cracks, white ash, and nothing. The points that face the fire's heart
 * go through them first.
 */
#include "fire/fluid/scenery/wood.h"

#include <math.h>

#include "fire/fluid/grid/noise.h"

/* These are added to a log's seed. A fractal or a plate takes three seeds. */
enum { OUTLINE = 0, FORM = 10, GRAIN = 20, PLATES = 30, BLOTCHES = 40, LICKS = 50, SPECKS = 60 };

/* Wood that reflected more would stay at the top of its ramp, and not flicker. */
static float softened(float reflectance)
{
    return 1.15f * reflectance / (1 + reflectance);
}

static float unit_clamp(float value)
{
    return clamp_float(value, 0, 1);
}

/* Returns 1 over the middle of the fire, and 0 beside it. */
static float heat_at(const struct stage *stage, float x)
{
    return smoothstep(1.25f, 0.3f,
                      fabsf(x - stage->layout->heart.x) / stage->layout->heart.half_width);
}

/* `lead` runs from -1, for a point that lags behind the whole log, to 1. */
static float burnt_locally(float burnt, float lead)
{
    return burnt + clamp_float(lead, -1, 1) * burnt * (1 - burnt);
}

/* The point lies on the side of a log, or on its cut face. */
struct wood_point {
    float along, around; /* The point is this many pixels along the grain and across it. */
    float burnt, heat;   /* Both of these run from 0 to 1. */
    float upward;        /* The surface's normal has this vertical part, from -1 to 1. */
    float raw;           /* The wood had this reflectance before it burnt. */
};

/* The flames light a log from above and behind, and the coals from below. */
static float shading(float upward)
{
    return 0.3f + 1.35f * squared(positive_part(upward)) + 0.25f * squared(positive_part(-upward));
}

static struct texel burn_wood(uint32_t seed, struct wood_point at)
{
    float blotch = noise_fractal(seed + BLOTCHES, at.along / 17, at.around / 7);
    float burnt = at.burnt * (1 + 0.55f * blotch);
    float scorched = smoothstep(0.02f, 0.15f, burnt), cracked = smoothstep(0.1f, 0.28f, burnt);
    float reflectance = lerp(at.raw, 0.06f + 0.12f * at.raw, scorched);

    if (cracked == 0)
        return (struct texel){MATERIAL_FUEL,
                              .reflectance = softened(reflectance * shading(at.upward))};

    float speck = noise_at(seed + SPECKS, at.along / 2.1f, at.around / 1.4f);
    struct plate plate = noise_plate(seed + PLATES, at.along / 8 + 0.35f * blotch + 0.05f * speck,
                                     at.around / 5.5f, 0.62f);
    float crack = cracked * smoothstep(0.07f + 0.12f * burnt, 0.02f, plate.to_crack);
    float ash = smoothstep(0.5f, 0.85f,
                           burnt + 0.16f * plate.tone + 0.14f * speck + 0.2f * at.upward -
                               0.45f * plate.to_crack);

    /* Wood glows where its heat cannot escape: underneath, and deep in the cracks. */
    float sheltered =
        unit_clamp(at.heat * (0.62f - 0.5f * at.upward) + 0.75f * blotch + 0.5f * burnt - 0.22f);
    float aglow =
        smoothstep(0.55f, 1.25f, sheltered + 0.2f * plate.tone) * cracked * (1 - 0.7f * ash);
    float open =
        smoothstep(-0.65f, 0.45f, noise_at(seed + SPECKS + 1, at.along / 6, at.around / 4));
    float emission =
        lerp(0.42f * aglow * (1 + 0.3f * speck), 0.66f * squared(sheltered) * open, crack);

    reflectance *= 1 + cracked * (0.35f * plate.tone + 1.1f * plate.dy);
    reflectance =
        lerp(reflectance, 0.5f + 0.12f * speck, ash) * (1 - 0.9f * crack) * shading(at.upward);

    enum material material = ash > 0.2f ? MATERIAL_ASH : MATERIAL_FUEL;

    return (struct texel){emission > 0.4f * reflectance ? MATERIAL_EMBER : material,
                          .reflectance = softened(reflectance), .emission = emission};
}

static float bark(uint32_t seed, float along, float around)
{
    float wander = noise_at(seed + GRAIN, along / 9, around / 6);
    float furrow = fabsf(noise_at(seed + GRAIN + 1, along / 19, around / 2.6f + 0.5f * wander));
    float flake = noise_at(seed + GRAIN + 2, along / 3, around / 1.5f);

    return (0.14f + 0.36f * smoothstep(0.02f, 0.4f, furrow)) * (1 + 0.38f * flake + 0.25f * wander);
}

static float split_wood(uint32_t seed, float along, float around)
{
    float wander = noise_at(seed + GRAIN, along / 30, around / 9);

    return 0.62f + 0.12f * wander +
           0.3f * noise_fractal(seed + GRAIN + 1, along / 34, around / 2.2f + wander);
}

/* Sawn end grain has checks that run out from the pith. x and y are in radii. */
static float end_grain(uint32_t seed, float x, float y)
{
    float out = sqrtf(x * x + y * y) + 0.01f;
    float check = fabsf(noise_at(seed + GRAIN, 5 + 1.6f * x / out, 5 + 1.6f * y / out));

    return (0.56f + 0.2f * noise_fractal(seed + GRAIN + 1, 2.5f * x, 4 * y)) *
           lerp(0.35f, 1, smoothstep(0.01f, 0.09f, check * out)) * smoothstep(1.35f, 0.75f, out);
}

/* A section cuts across a log at the point that is being painted. */
struct section {
    float height; /* The point's height is -1 on the lower outline and 1 on the upper. */
    float radius;
    float inside; /* The point is this many pixels inside the outline, or outside if negative. */
};

static struct section section_at(const struct log *log, float along, float across, float burnt)
{
    float left = 1 - 0.38f * smoothstep(0.2f, 0.85f, burnt) - 0.7f * smoothstep(0.82f, 1, burnt);
    float rough = 0.22f + 0.2f * burnt;
    float upper = left + rough * left * noise_fractal(log->seed + OUTLINE, along / 19, 0.5f);
    float lower = left + rough * left * noise_fractal(log->seed + OUTLINE, along / 19, 7.5f);
    float radius = log->radius * (upper + lower) / 2;
    float from_axis = across - log->radius * (upper - lower) / 2;

    return (struct section){clamp_float(from_axis / max_float(radius, 0.1f), -1, 1), radius,
                            radius - fabsf(from_axis)};
}

/* Most logs are split, and have a ridge with bark on one side and bare wood on the other. */
struct form {
    bool is_split, has_bark_on_top;
    float ridge; /* The ridge's height runs from -1 to 1, as in a section. */
    float yaw;   /* The cut face is this many times as wide as it is high. */
};

static struct form form_of(uint32_t seed, float along)
{
    return (struct form){
        .is_split = noise_hash(seed + FORM, 0, 0) > -0.3f,
        .has_bark_on_top = noise_hash(seed + FORM, 1, 0) > 0,
        .ridge =
            0.35f * noise_hash(seed + FORM, 2, 0) + 0.25f * noise_at(seed + FORM, along / 35, 4),
        .yaw = 0.5f + 0.15f * noise_hash(seed + FORM, 3, 0),
    };
}

/* Returns how far the surface stands out towards the eye, from 0 on the outline to 1. */
static float profile(struct form form, float height)
{
    float round = sqrtf(1 - height * height);
    float wedge =
        height > form.ridge ? (1 - height) / (1 - form.ridge) : (1 + height) / (1 + form.ridge);

    return form.is_split ? lerp(round, wedge, 0.7f) : round;
}

static struct wood_point side_point(uint32_t seed, struct form form, struct section section,
                                    float along)
{
    float height = section.height, above = smoothstep(-0.08f, 0.08f, height - form.ridge);
    float around = section.radius * height * (1 + 0.4f * height * height);
    bool is_bare = form.is_split && (above > 0.5f) != form.has_bark_on_top;

    return (struct wood_point){
        .along = along,
        .around = around,
        .upward = form.is_split ? lerp(lerp(-0.4f, 0.8f, above), height, 0.5f) : height,
        .raw = is_bare ? split_wood(seed, along, around) : bark(seed, along, around),
    };
}

/* Wood gives off no vapour until it lies in the fire, and most in the middle of its life. */
static void open_vents(struct texel *texel, const struct stage *stage, const struct log *log,
                       struct section section, float along, float x)
{
    float caught = log->burnt > 0 ? smoothstep(-0.06f, 0.04f, log->burnt) : 0;
    float vigour = caught * smoothstep(1.4f, 0.7f, log->burnt);
    float lick = noise_at(log->seed + LICKS, along / 12, 14 * log->burnt);
    float open = texel->cover * vigour * within_fuel_bed(stage, x), heat = heat_at(stage, x);
    float below_top = section.radius * (1 - section.height);
    float above_bottom = section.radius * (1 + section.height);

    /* A vent in front narrows to its foot. One that is square, or only ajar, shows as a box. */
    float taper = 0.5f * squared(unit_clamp(1 - above_bottom / 10));

    texel->vents[BACK_SHEET] = open * unit_clamp(1.1f * heat + 0.2f * lick - 0.08f) *
                               unit_clamp((0.75f * stage->fuel_height + 2 - below_top) / 3);
    texel->vents[FRONT_SHEET] = open * 0.85f *
                                smoothstep(0.38f, 0.72f, 0.6f * heat + 0.75f * lick - taper) *
                                smoothstep(-1, 7 + 4 * lick, above_bottom) *
                                unit_clamp((0.45f * stage->fuel_height + 2 - above_bottom) / 3);
}

struct texel log_texel(const struct stage *stage, const struct log *log, float x, float y)
{
    float dx = x - log->middle.x, dy = y - log->middle.y;
    float along = dx * log->axis.x + dy * log->axis.y;
    float across = (dy * log->axis.x - dx * log->axis.y) * (log->axis.x < 0 ? -1.0f : 1.0f);

    if (fabsf(across) > LOG_BULGE * log->radius || fabsf(along) > log->half_length + log->radius)
        return (struct texel){0};

    float heat = heat_at(stage, x), lead = 1.7f * heat - 0.9f;
    float unevenness = 0.5f * noise_at(log->seed + OUTLINE + 5, along / 13, 0.5f);
    struct section section =
        section_at(log, along, across, burnt_locally(log->burnt, lead + unevenness));

    if (section.inside < -0.5f || section.radius <= 0)
        return (struct texel){0};

    struct form form = form_of(log->seed, along);
    float bulge = form.yaw * section.radius * profile(form, section.height);
    float ragged =
        (0.8f + 5 * log->burnt) * noise_at(log->seed + OUTLINE + 6, across / 3.5f, along / 40);
    float to_end = log->half_length + bulge + ragged - fabsf(along);
    struct wood_point point = side_point(log->seed, form, section, along + bulge);

    if (along > log->half_length - bulge + ragged) {
        float sideways = (along - log->half_length) / (form.yaw * section.radius);

        point.along = 1.4f * sideways * section.radius;
        point.upward = 0.15f;
        point.raw = end_grain(log->seed, sideways, section.height);
    }
    point.heat = heat;
    point.burnt = burnt_locally(log->burnt, lead - 0.3f - 0.45f * point.upward);

    struct texel texel = burn_wood(log->seed, point);

    texel.cover = unit_clamp(min_float(section.inside, to_end) + 0.5f) * unit_clamp(section.radius);
    open_vents(&texel, stage, log, section, along, x);
    return texel;
}

struct texel coals_texel(const struct stage *stage, float x, float y)
{
    const struct stage_layout *layout = stage->layout;

    /* The lumps sink slowly, and the hot patches wander. */
    float sunk = 14 * noise_in_time(stage->seed + FORM, stage->minutes / 90);
    float wander = 9 * noise_in_time(stage->seed + FORM + 1, stage->minutes / 60);
    float patch = noise_fractal(stage->seed + BLOTCHES, x / 22, y / 9 + wander);
    struct plate lump =
        noise_plate(stage->seed + PLATES, x / 7.5f + 0.4f * patch, (y + sunk) / 4.2f, 0.95f);

    /* Whole lumps lie inside or outside, which makes the outline ragged. */
    float depth =
        depth_in(layout->base, x - 7.5f * lump.dx, y - 4.2f * lump.dy) - 0.25f + 0.2f * patch;

    if (depth < 0)
        return (struct texel){0};

    float speck = noise_at(stage->seed + SPECKS, x / 1.7f, y / 1.3f);
    float heat = unit_clamp(heat_at(stage, x) * (0.3f + 0.85f * depth) + 0.5f * patch);
    float gap = smoothstep(0.3f, 0.02f, lump.to_crack + 0.07f * speck);
    float pocket =
        smoothstep(-0.7f, 0.65f, noise_at(stage->seed + SPECKS + 1, x / 8, (y + sunk) / 4));
    float aglow = smoothstep(0.25f, 1.35f, heat + 0.55f * lump.tone - 0.5f * lump.dy);
    float ash = smoothstep(-0.1f, 0.7f, 0.5f * speck - lump.tone * 0.6f + lump.dy + 0.5f - heat);
    float emission = lerp(0.42f * aglow * (1 + 0.3f * speck), 0.85f * heat * squared(pocket), gap);
    float reflectance = lerp(0.05f, 0.32f, ash) * (1 - 0.85f * gap);
    float open = within_fuel_bed(stage, x) * smoothstep(0.35f, 0.9f, heat) *
                 unit_clamp((0.6f * stage->fuel_height - fabsf(y - layout->base.y - 4)) / 3);

    return (struct texel){
        .material = emission > 0.4f * reflectance ? MATERIAL_EMBER : MATERIAL_ASH,
        .reflectance = reflectance,
        .emission = emission,
        .cover = smoothstep(0, 0.12f, depth),
        .vents = {[BACK_SHEET] = (stage->has_stencil ? 0.5f : 0.8f) * open,
                  [FRONT_SHEET] = 0.38f * open * gap * unit_clamp(2 * lump.tone)},
    };
}
