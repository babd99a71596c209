/* Smooth random patterns, as pure functions of a seed and a place. They never repeat. */
#pragma once

#include "base/simd.h"
#include "fire/fluid/grid/grid.h"

/* Returns white noise, from -1 to 1. */
static inline float noise_hash(uint32_t seed, uint32_t x, uint32_t y)
{
    uint32_t bits = seed + x * 0x9e3779b1 + y * 0x85ebca77;

    bits = (bits ^ bits >> 15) * 0x2c1b3c6d;
    bits = (bits ^ bits >> 13) * 0x297a2d39;
    return (float)(int32_t)bits * 0x1p-31f;
}

/* Not every CPU has an instruction for floorf(). */
static inline int floor_to_int(float value)
{
    int towards_zero = (int)value;

    return towards_zero - (value < (float)towards_zero);
}

/* Returns value noise, from -1 to 1, with features about 1 apart. */
float noise_at(uint32_t seed, float x, float y);

/* Returns value noise along one axis, and stays smooth when `time` has run for years. */
float noise_in_time(uint32_t seed, double time);

/* Adds up three octaves of noise_at(). */
float noise_fractal(uint32_t seed, float x, float y);

/* Worley's cellular noise cracks a surface into plates that are about 1 across. */
struct plate {
    float to_crack; /* The nearest crack is this far from the point. */
    float dx, dy;   /* The point has this offset from the middle of its plate. */
    float tone;     /* Each plate has one random tone, from -1 to 1. */
};

/* `disorder` runs from 0, a square grid, to 1. */
struct plate noise_plate(uint32_t seed, float x, float y, float disorder);

/* A point of a quadratic B-spline is a weighted sum of three neighbouring knots. */
struct spline {
    uint32_t first_knot;
    float weights[3];
};

/* `past` is how far the point lies beyond `knot`, from 0 to 1. */
static inline struct spline spline_at(uint32_t knot, float past)
{
    float before = 0.5f * (1 - past) * (1 - past), after = 0.5f * past * past;

    return (struct spline){knot, {before, 1 - before - after, after}};
}

static inline struct spline spline_of(float place)
{
    return spline_at((uint32_t)place, place - (float)(int)place);
}

/* Noise changes in time by cross-fading from one pattern to the next. */
struct crossfade {
    uint32_t seeds[2];
    float weights[2]; /* The squared weights add up to 1, so that the contrast stays the same. */
};

/* `age` counts the patterns that have faded in so far. */
struct crossfade noise_crossfade(uint32_t seed, double age);

/* An octave is a pattern over the cells that rises, and changes as it goes. */
struct noise_octave {
    float width, height; /* A feature measures this many pixels, and at least CELL. */
    float rise;          /* The pattern rises by this many pixels a tick. */
    float churn;         /* This many new patterns fade in during a tick. */
    float strength;      /* The values reach about this far from 0. */
};

struct noise_kernels {
    /* Fills the grid's bands of `field`, and one more cell on every side. `time` is in ticks. */
    void (*fill_octave)(const struct grid *grid, float *field, const struct noise_octave *octave,
                        uint32_t seed, double time);
};

SIMD_DECLARE(struct noise_kernels, noise_kernels);
