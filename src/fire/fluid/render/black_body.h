/* The colour of glowing soot and char, as a camera records it. */
#pragma once

/* As on the screen, from 0 to 1. */
struct float_rgb {
    float red, green, blue;
};

/* Planck's law, in watts a steradian and cubic metre. */
double black_body_radiance(double metres, double kelvin);

/* From black at level 0, through a saturated orange at 0.5, to white at 1. */
struct float_rgb black_body_colour(float level);
