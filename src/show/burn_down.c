#include "show/burn_down.h"

#include <math.h>

/* A fire that was out takes this long to reach its full size. */
static const float KINDLING_SECONDS = 4;

bool burn_down_is_out(const struct burn_down *burn_down)
{
    return burn_down->depth >= 1;
}

enum burn_down_event burn_down_advance(struct burn_down *burn_down, float seconds)
{
    bool was_out = burn_down_is_out(burn_down);

    burn_down->depth =
        fmaxf(burn_down->wanted_depth, burn_down->depth - seconds / KINDLING_SECONDS);
    if (burn_down_is_out(burn_down) == was_out)
        return BURN_DOWN_NOTHING;
    return was_out ? BURN_DOWN_KINDLE : BURN_DOWN_EXTINGUISH;
}
