/* The light of a glowing body. */
#pragma once

/* Planck's law: watts for each steradian, square metre, and metre of wavelength. */
double black_body_radiance(double metres, double kelvin);
