/* The few definitions that every layer uses. */
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* This type holds a span of time, or a moment on the monotonic clock. */
typedef int64_t nanoseconds;

#define MILLISECOND ((nanoseconds)1000000)
#define SECOND (1000 * MILLISECOND)
#define NEVER INT64_MAX /* No moment or span exceeds this, so do not add to it. */

static inline nanoseconds earlier(nanoseconds a, nanoseconds b)
{
    return a < b ? a : b;
}

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high)
{
    return min_int(max_int(value, low), high);
}

/* A NaN becomes `low`. */
static inline float clamp_float(float value, float low, float high)
{
    float raised = value > low ? value : low;
    return raised < high ? raised : high;
}
