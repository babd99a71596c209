/* The colour of glowing soot and char, as a camera records it. */
#pragma once

/* The channels are gamma-encoded for the screen, and run from 0 to 1. */
struct float_rgb {
    float red, green, blue;
};

/* Returns the spectral radiance by Planck's law, in watts a steradian and cubic metre. */
double black_body_radiance(double metres, double kelvin);

/* The colour runs from black at level 0, through a saturated orange at 0.5, to white at 1. */
struct float_rgb black_body_colour(float level);
