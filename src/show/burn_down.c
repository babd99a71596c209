#include "show/burn_down.h"

#include <math.h>
#include <string.h>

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

struct fire_controls burn_down_apply(const struct burn_down *burn_down,
                                     const struct fire_model *model,
                                     const struct fire_controls *controls, float values[PARAMS_MAX])
{
    struct fire_controls scaled = *controls;

    memcpy(values, controls->values, (size_t)model->param_count * sizeof *values);
    values[0] *= 1 - burn_down->depth; /* Every scene's first parameter is its size. */
    scaled.values = values;
    return scaled;
}
