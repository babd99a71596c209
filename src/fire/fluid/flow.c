/* What moves the air, and from that and its eddies, where each pixel's gas comes from. */
#include "fire/fluid/flow.h"

#include <string.h>

static const float LEAST_DAMPING = 0.005f; /* without any, no wind would take hold */

static float breeze(const struct fluid *fluid, float wind)
{
    const struct air_recipe *recipe = &fluid->recipe->air;
    float gust = 0.6f * noise_in_time(fluid->seed + PATTERN_BREEZE, fluid->time / 97) +
                 0.4f * noise_in_time(fluid->seed + PATTERN_BREEZE + 1, fluid->time / 31);

    return recipe->full_wind * wind * (1 + 0.4f * gust) + recipe->breeze * gust;
}

void fluid_move_air(struct fluid *fluid, const struct fire_controls *controls, float dt)
{
    const float *values = controls->values;
    struct air_forces forces = {
        .lift = fluid->gas.lift,
        .drag = fluid->scenery.drag,
        .convection = dt * values[PARAM_CONVECTION],
        .damping = min_float(dt * (values[PARAM_DAMPING] + LEAST_DAMPING), 1),
        .breeze_u = breeze(fluid, values[PARAM_WIND]),
        .breeze_v = -values[PARAM_UPDRAUGHT],
        .dt = dt,
    };
    float per_step = 1 / values[PARAM_DT], boiling = min_float(fluid->bed.blaze, 1);
    float *swelling = fluid->scratch;
    int cycles = controls->quality == QUALITY_HIGH ? 2 : 1;

    for (int i = 0; i < CELLS; i++)
        fluid->scratch[i] = per_step * fluid->gas.burning[i] + boiling * fluid->scenery.swelling[i];
    KERNELS(fluid, air)->apply_forces(&fluid->air, &forces);
    KERNELS(fluid, air)->advect(&fluid->air, dt);
    KERNELS(fluid, pressure)->project(&fluid->air, swelling, values[PARAM_EXPANSION], cycles);
}

void fluid_trace_back(struct fluid *fluid, const float *values)
{
    const struct air_recipe *recipe = &fluid->recipe->air;
    const struct noise_kernels *noise = KERNELS(fluid, noise);
    float cold = smoothstep(0.5f, 0, fluid->bed.blaze);
    float turbulence = values[PARAM_TURBULENCE] * (1 + cold * recipe->cold_eddies);
    float strength[BANDS + 1];
    struct eddies eddies = {fluid->scratch, strength, recipe->gustiness};

    memset(fluid->scratch, 0, sizeof fluid->scratch);
    for (uint32_t i = 0; i < COUNT(recipe->eddies); i++)
        noise->add_octave(fluid->scratch, &recipe->eddies[i], fluid->seed + PATTERN_EDDIES + i,
                          fluid->time, -1, BANDS);
    for (int edge = 0; edge <= BANDS; edge++) {
        float wild = smoothstep(recipe->calm_row, recipe->wild_row, edge * CELL);

        strength[edge] = turbulence * lerp(recipe->calm, 1, wild);
    }
    KERNELS(fluid, advect)->trace_back(&fluid->gas, &fluid->air, &eddies, values[PARAM_DT]);
}
