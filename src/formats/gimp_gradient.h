/* The segments of which a GIMP gradient (.ggr) is made. */
#pragma once

#include "formats/colour_list.h"

/* Curves and blends are numbered as in the file. */
enum gradient_curve {
    CURVE_LINEAR,
    CURVE_POWER,
    CURVE_SINE,
    CURVE_SPHERE_INCREASING,
    CURVE_SPHERE_DECREASING,
    CURVE_STEP,
};
enum gradient_blend { BLEND_RGB, BLEND_HUE_INCREASING, BLEND_HUE_DECREASING };

struct gradient_segment {
    float left, right; /* Positions in the gradient run from 0 to 1. */
    float middle;      /* Here the colour is half way between those of the ends. */
    struct srgb left_colour, right_colour;
    float left_alpha, right_alpha;
    enum gradient_curve curve;
    enum gradient_blend blend;
};

/* Returns the colour at `position` in the gradient, laid over black. */
struct srgb gradient_segment_colour(const struct gradient_segment *segment, float position);
