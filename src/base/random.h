/* A small seeded generator (SplitMix64), so that a seed repeats a run on any machine. */
#pragma once

#include "base/base.h"

struct random {
    uint64_t state;
};

static inline uint64_t random_next(struct random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15;

    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* Both `low` and `high` are possible results. */
static inline int random_between(struct random *random, int low, int high)
{
    return low + (int)((random_next(random) >> 32) * (uint64_t)(high - low + 1) >> 32);
}

/* Returns at least 0 and less than 1. */
static inline float random_unit(struct random *random)
{
    return (float)(uint32_t)(random_next(random) >> 40) * 0x1p-24f;
}
