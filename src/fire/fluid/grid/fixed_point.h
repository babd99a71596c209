/* The fluid's 16-bit fixed-point formats. Qn has n bits behind the binary point. */
#pragma once

#include "base/base.h"

typedef int16_t q10; /* Distances in pixels run from -32 to just under 32. */
typedef int16_t q13; /* Quantities run from -4 to just under 4. */
typedef int16_t q15; /* Weights and shares run from -1 to just under 1. */

enum {
    Q10_SHIFT = 10,
    Q10_ONE = 1 << Q10_SHIFT,
    Q13_ONE = 1 << 13,
    Q15_ONE = 1 << 15,
    Q15_MAX = INT16_MAX, /* A q15 gets no nearer to 1 than this. */
};

/* The clamp comes after the conversion, since integers are cheaper to compare. */
static inline int16_t truncate_within(float value, int low, int high)
{
    return (int16_t)clamp_int((int)value, low, high);
}

static inline q13 to_q13(float value)
{
    return truncate_within(value * Q13_ONE, -INT16_MAX, INT16_MAX);
}

static inline q15 to_q15(float value)
{
    return truncate_within(value * Q15_ONE, -INT16_MAX, INT16_MAX);
}

/* Rounds a value from 0 to 1 to a byte from 0 to 255. */
static inline uint8_t to_byte(float value)
{
    return (uint8_t)truncate_within(value * UINT8_MAX + 0.5f, 0, UINT8_MAX);
}
