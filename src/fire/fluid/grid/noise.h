/* Smooth random patterns, as pure functions of a seed and a place. They never repeat. */
#pragma once

#include "base/simd.h"
#include "fire/fluid/grid/grid.h"

/* From -1 to 1. */
static inline float noise_hash(uint32_t seed, uint32_t x, uint32_t y)
{
    uint32_t bits = seed + x * 0x9e3779b1 + y * 0x85ebca77;

    bits = (bits ^ bits >> 15) * 0x2c1b3c6d;
    bits = (bits ^ bits >> 13) * 0x297a2d39;
    return (float)(int32_t)bits * 0x1p-31f;
}

/* From -1 to 1, with features about 1 apart. */
float noise_at(uint32_t seed, float x, float y);

/* The same along one axis, which may be a time that has run for years. */
float noise_in_time(uint32_t seed, double time);

/* Three octaves of noise_at. */
float noise_rough(uint32_t seed, float x, float y);

/* A point of a surface that has cracked into plates about 1 across. */
struct plate {
    float crack;  /* distance to the nearest crack */
    float dx, dy; /* from the middle of the plate */
    float tone;   /* from -1 to 1, the same all over the plate */
};

/* `disorder` runs from 0 (a square grid) to 1. */
struct plate noise_plate(uint32_t seed, float x, float y, float disorder);

/* A pattern over the cells that rises and changes as it goes. */
struct noise_octave {
    float width, height; /* of a feature, in pixels; at least CELL */
    float rise;          /* pixels a step */
    float churn;         /* new patterns a step */
    float strength;      /* about the largest value */
};

struct noise_kernels {
    /* Adds the cloud to rows `first` to `last` of `field`, in columns -1 to COLUMNS + 2. */
    void (*add_octave)(float *field, const struct noise_octave *cloud, uint32_t seed, double time,
                       int first, int last);

    /* Adds features `width` pixels wide (at least 2), which change in time, to a row of amounts. */
    void (*add_ripple)(int16_t *row, int width, float strength, uint32_t seed, double time);
};

SIMD_DECLARE(struct noise_kernels, noise_kernels);
