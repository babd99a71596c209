/*
 * Lets a fire sink, go out and be kindled again. The show scales the size that it gives the fire
 * by the depth, so the user's tuning stays as it is.
 */
#pragma once

#include "base/base.h"

/* Zero it for a fire at its full size. */
struct burn_down {
    float wanted_depth; /* A depth runs from 0 at the full size to 1 when the fire is out. */
    float depth;        /* It sinks to the wanted depth at once, and rises over a few seconds. */
};

enum burn_down_event { BURN_DOWN_NOTHING, BURN_DOWN_EXTINGUISH, BURN_DOWN_KINDLE };

enum burn_down_event burn_down_advance(struct burn_down *burn_down, float seconds);

bool burn_down_is_out(const struct burn_down *burn_down);
