/* The air round the blaze: where it carries the heat, and where it cools it. */
#pragma once

#include "base/random.h"
#include "fire/blaze/heat_field.h"

enum { COOLING_MAP_ROWS = 64 };

struct draught {
    int width, height;  /* The frame has this size in pixels. */
    uint32_t origin;    /* The seed picks this starting point in the noise. */
    float acceleration; /* Rising gas gains this many pixels a step in each step. */
    uint64_t time;      /* Time is counted in 256ths of a step at speed 1. */

    /* Each row ends with a copy of its start, so that it can be read from any offset. */
    pair cooling_map[COOLING_MAP_ROWS][2 * COOLING_MAP_SIZE];
    struct flow flow;
};

struct draught_controls {
    float speed;        /* The step has a length from 0.25 to 1.5. */
    float flame_height; /* Full heat rises about this many pixels before it has cooled. */
    float turbulence;   /* Turbulence runs from 0 to 2. */
    float wind;         /* The wind blows this many pixels a step to the right. */
    bool has_high_fuel; /* Flames start anywhere in the frame, not only at the bed. */
};

/* Returns the distance covered so far at `rate` a step. It wraps at 2^32, as the noise does. */
static inline uint32_t draught_phase(const struct draught *draught, uint32_t rate)
{
    return (uint32_t)(draught->time * rate >> 8);
}

void draught_start(struct draught *draught, int width, int height, struct random *random);

/* Advances the time, and fills draught->flow for one step of `field`. */
void draught_step(struct draught *draught, const struct heat_field *field,
                  const struct draught_controls *controls);
