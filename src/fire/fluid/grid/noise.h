/* Smooth random patterns, as pure functions of a seed and a place. They never repeat. */
#pragma once

#include "base/simd.h"
#include "fire/fluid/grid/grid.h"

/* White noise, from -1 to 1. */
static inline float noise_hash(uint32_t seed, uint32_t x, uint32_t y)
{
    uint32_t bits = seed + x * 0x9e3779b1 + y * 0x85ebca77;

    bits = (bits ^ bits >> 15) * 0x2c1b3c6d;
    bits = (bits ^ bits >> 13) * 0x297a2d39;
    return (float)(int32_t)bits * 0x1p-31f;
}

/* floorf, which not every CPU has an instruction for. */
static inline int floor_to_int(float value)
{
    int towards_zero = (int)value;

    return towards_zero - (value < (float)towards_zero);
}

/* Value noise, from -1 to 1, with features about 1 apart. */
float noise_at(uint32_t seed, float x, float y);

/* The same along one axis, which may be a time that has run for years. */
float noise_in_time(uint32_t seed, double time);

/* Three octaves of noise_at(). */
float noise_fractal(uint32_t seed, float x, float y);

/* A point of a surface that has cracked into plates about 1 across: Worley's cellular noise. */
struct plate {
    float to_crack; /* the distance to the nearest crack */
    float dx, dy;   /* from the middle of the plate */
    float tone;     /* from -1 to 1, the same all over the plate */
};

/* `disorder` runs from 0, a square grid, to 1. */
struct plate noise_plate(uint32_t seed, float x, float y, float disorder);

/* The weights of three neighbouring knots in a quadratic B-spline. */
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
    float weights[2]; /* Their squares add up to 1, so that the contrast stays the same. */
};

/* `age` counts patterns. */
struct crossfade noise_crossfade(uint32_t seed, double age);

/* A pattern over the cells that rises, and changes as it goes. */
struct noise_octave {
    float width, height; /* of a feature, in pixels; at least CELL */
    float rise;          /* in pixels a tick */
    float churn;         /* in new patterns a tick */
    float strength;      /* about the largest value */
};

struct noise_kernels {
    /* Fills the grid's bands of `field`, and one more cell on every side. `time` is in ticks. */
    void (*fill_octave)(const struct grid *grid, float *field, const struct noise_octave *octave,
                        uint32_t seed, double time);
};

SIMD_DECLARE(struct noise_kernels, noise_kernels);
