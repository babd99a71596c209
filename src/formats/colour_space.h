/* Conversions from the other colour spaces that palette files use. */
#pragma once

#include "formats/colour_list.h"

/* Each from 0 to 1. The hue is in turns: 0 is red, 1/3 green and 2/3 blue. */
struct hsv {
    float hue, saturation, value;
};

struct hsv hsv_from_rgb(struct rgb rgb);
struct rgb rgb_from_hsv(struct hsv hsv);

/* Each ink from 0 to 1. With no printer's profile, this is an approximation. */
struct rgb rgb_from_cmyk(float cyan, float magenta, float yellow, float black);

/* CIELAB under D50, as Adobe uses it. The lightness is from 0 to 100. */
struct rgb rgb_from_lab(float lightness, float a, float b);
