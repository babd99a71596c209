/* Conversions from the other colour spaces that palette files use. */
#pragma once

#include "formats/colour_list.h"

/* Each value runs from 0 to 1. The hue is in turns: 0 is red, 1/3 green and 2/3 blue. */
struct hsv {
    float hue, saturation, value;
};

struct hsv hsv_from_rgb(struct srgb rgb);
struct srgb rgb_from_hsv(struct hsv hsv);

/* Each ink runs from 0 to 1. With no printer's profile, this is an approximation. */
struct srgb rgb_from_cmyk(float cyan, float magenta, float yellow, float black);

/* Adobe uses CIELAB under D50. The lightness is from 0 to 100. */
struct srgb rgb_from_lab(float lightness, float a, float b);
