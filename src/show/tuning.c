#include "show/tuning.h"

#include <math.h>
#include <string.h>

void tuning_reset_scene(struct tuning *tuning, int scene)
{
    const struct fire_model *model = scenes[scene].model;

    memcpy(tuning->values[scene], model->defaults, (size_t)model->param_count * sizeof(float));
}

void tuning_reset(struct tuning *tuning)
{
    for (int scene = 0; scene < SCENE_COUNT; scene++)
        tuning_reset_scene(tuning, scene);
}

bool param_accepts(const struct param *param, float value)
{
    return value >= param->min && value <= param->max &&
           (!param->is_discrete || fmodf(value - param->min, param->step) == 0);
}

float param_add_steps(const struct param *param, float value, int steps)
{
    /* Rounding to a short decimal keeps the printed value exact and lets 0.1 - 0.1 be 0. */
    double scale = pow(10, 2 - floor(log10((double)param->step)));
    double moved = round(((double)value + steps * (double)param->step) * scale) / scale;

    return clamp_float(moved == 0 ? 0 : (float)moved, param->min, param->max);
}
