#include "formats/gimp_gradient.h"

#include "base/maths.h"
#include "formats/colour_space.h"

/* Keeps a segment of no width, or a middle at one of its ends, from dividing by zero. */
static const float TINY = 1e-6f;

/* Returns how far the colour has gone from the left one to the right one, from 0 to 1. */
static float progress_at(const struct gradient_segment *segment, float position)
{
    float width = fmaxf(segment->right - segment->left, TINY);
    float middle = clamp_float((segment->middle - segment->left) / width, TINY, 1 - TINY);
    float along = clamp_float((position - segment->left) / width, 0, 1);
    float linear = along <= middle ? along / middle / 2 : 1 - (1 - along) / (1 - middle) / 2;

    switch (segment->curve) {
    case CURVE_POWER:
        return powf(along, logf(0.5f) / logf(middle));
    case CURVE_SINE:
        return (1 - cosf((float)M_PI * linear)) / 2;
    case CURVE_SPHERE_INCREASING:
        return sqrtf(1 - squared(1 - linear));
    case CURVE_SPHERE_DECREASING:
        return 1 - sqrtf(1 - squared(linear));
    case CURVE_STEP:
        return along >= middle ? 1 : 0;
    default:
        return linear;
    }
}

/* Between equal hues, GIMP goes once round the whole colour circle. */
static struct srgb blend_by_hue(const struct gradient_segment *segment, float progress)
{
    struct hsv from = hsv_from_rgb(segment->left_colour), to = hsv_from_rgb(segment->right_colour);

    if (segment->blend == BLEND_HUE_INCREASING && to.hue <= from.hue)
        to.hue += 1;
    if (segment->blend == BLEND_HUE_DECREASING && to.hue >= from.hue)
        to.hue -= 1;
    return rgb_from_hsv((struct hsv){lerp(from.hue, to.hue, progress),
                                     lerp(from.saturation, to.saturation, progress),
                                     lerp(from.value, to.value, progress)});
}

struct srgb gradient_segment_colour(const struct gradient_segment *segment, float position)
{
    float progress = progress_at(segment, position);
    float alpha = lerp(segment->left_alpha, segment->right_alpha, progress);
    struct srgb from = segment->left_colour, to = segment->right_colour;
    struct srgb rgb = {lerp(from.red, to.red, progress), lerp(from.green, to.green, progress),
                       lerp(from.blue, to.blue, progress)};

    if (segment->blend != BLEND_RGB)
        rgb = blend_by_hue(segment, progress);
    return (struct srgb){rgb.red * alpha, rgb.green * alpha, rgb.blue * alpha};
}
