/* What the parts of the synthesiser share: the block, the band-pass filter and random controls. */
#pragma once

#include <math.h>

#include "base/maths.h"
#include "base/random.h"
#include "sound/samples.h"

/* Levels and chances are worked out once for each block of this many samples, 0.67 ms. */
enum { BLOCK_SIZE = 32 };
#define BLOCK_SECONDS ((float)BLOCK_SIZE / SAMPLE_RATE)

/* In a block, full scale is 1. */
struct block {
    float left[BLOCK_SIZE], right[BLOCK_SIZE];
};

/*
 * The band-pass filter has two poles: y[n] = b0 (x[n] - x[n-2]) - a1 y[n-1] - a2 y[n-2]. Its gain
 * is 1 at the centre and 0 at DC, and it passes the share b0 of the power of white noise. Every
 * sound goes through one, so the mix has no DC offset.
 */
struct band_pass {
    float b0, a1, a2;
};

static inline struct band_pass band_pass_at(float hertz, float q)
{
    float angle = 2 * (float)M_PI * hertz / SAMPLE_RATE;
    float alpha = sinf(angle) / (2 * q);

    return (struct band_pass){
        .b0 = alpha / (1 + alpha),
        .a1 = -2 * cosf(angle) / (1 + alpha),
        .a2 = (1 - alpha) / (1 + alpha),
    };
}

/*
 * White noise comes from a linear congruential generator, read as a signed number. Each use seeds
 * it anew from a struct random, so its short period is never heard.
 */
#define NOISE_NEXT(state) ((state)*1664525u + 1013904223u)
#define NOISE_TO_UNIT_RMS (1.732f * 0x1p-31f)

/* Returns true `rate` times a second on average, as a Poisson process, if called once a block. */
static inline bool happens(struct random *random, float rate)
{
    return random_unit(random) < rate * BLOCK_SECONDS;
}

static inline float random_in(struct random *random, float low, float high)
{
    return lerp(low, high, random_unit(random));
}

/* Advances by one block towards `target`, with a time constant of `seconds`, and does reach it. */
static inline float approach(float value, float target, float seconds)
{
    return fabsf(target - value) < 1e-5f ? target : lerp(value, target, BLOCK_SECONDS / seconds);
}

/* A wander glides between random targets from 0 to 1. */
struct wander {
    float value, target;
};

/* Advances by one block. The target changes `rate` times a second on average. */
static inline float wander_advance(struct wander *wander, struct random *random, float rate)
{
    if (happens(random, rate))
        wander->target = random_unit(random);
    wander->value = approach(wander->value, wander->target, 0.5f / rate);
    return wander->value;
}
