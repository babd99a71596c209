/*
 * The baselines for the fluid fire: Hugo Elias's burn step on each of Jos Stam's two solvers, at
 * 320x200 in floats. Neither draws anything.
 */
#pragma once

#include "vga/frame.h"

/* The frame is rows and columns 1 and up, inside a border of one cell. */
typedef float stam_field[VGA_HEIGHT + 2][VGA_WIDTH + 2];

struct stam {
    stam_field u, v, heat, fuel, oxygen;
    stam_field old_u, old_v, scratch;
};

/* Feeds the bed, burns, cools and adds convection. */
void stam_burn(struct stam *stam);

void stam_advect_velocity(struct stam *stam);
void stam_advect_gas(struct stam *stam);

/* One step of a zeroed struct stam, with two projections of 20 Gauss-Seidel sweeps. */
void stam_textbook_step(void *state);

struct stam_fft;

struct stam_fft *stam_fft_create(void);
void stam_fft_destroy(struct stam_fft *fft);

/* One step of a struct stam_fft, with one projection in the frequency domain. */
void stam_fft_step(void *state);
