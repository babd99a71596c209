/* The fluid's 16-bit fixed-point formats. Qn has n bits behind the binary point. */
#pragma once

#include "base/base.h"

typedef int16_t q10; /* a distance in pixels, from -32 to just under 32 */
typedef int16_t q13; /* a quantity, from -4 to just under 4 */
typedef int16_t q15; /* a weight or a share, from -1 to just under 1 */

enum {
    Q10_SHIFT = 10,
    Q10_ONE = 1 << Q10_SHIFT,
    Q13_ONE = 1 << 13,
    Q15_ONE = 1 << 15,
    Q15_MAX = INT16_MAX, /* as near to 1 as a q15 gets */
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

/* A value from 0 to 1 as a byte, rounded. */
static inline uint8_t to_byte(float value)
{
    return (uint8_t)truncate_within(value * UINT8_MAX + 0.5f, 0, UINT8_MAX);
}
