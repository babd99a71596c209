#include "fire/fluid/params.h"

#include "fire/fluid/solver/sparks.h"

/* clang-format off */
#define FIRST_PARAMS \
    FIRE_SIZE_PARAM, \
    FIRE_SPEED_PARAM, \
    {"surround", 0, 2, 0.1f, false, "light on the surround; 0 is plain black"}, \
    {"glow", 0, 2, 0.1f, false, "halo around bright flames; 0 is none"}

#define LATER_PARAMS \
    {"oxygen", 0, 1.5f, 0.05f, false, "oxygen in the air; too little makes smoke"}, \
    {"fuel", 0, 3, 0.05f, false, "fuel that the bed gives off"}, \
    {"combustibility", 0, 4, 0.1f, false, "how readily the fuel burns"}, \
    {"max-burn-rate", 0, 0.4f, 0.01f, false, "most fuel that burns in one step"}, \
    {"energy-barrier", 0, 1, 0.01f, false, "energy needed before fuel will burn"}, \
    {"light-gain", 0, 3, 0.05f, false, "light for each unit of heat"}, \
    {"light-offset", -1, 1, 0.05f, false, "added to the heat before it becomes light"}, \
    {"exothermicness", 0, 4, 0.1f, false, "heat that burning releases"}, \
    {"damping", 0, 0.3f, 0.005f, false, "speed that the air loses in one step"}, \
    {"warming", 0, 2, 0.05f, false, "heat that keeps the bed alight; low smoulders"}, \
    {"updraught", 0, 4, 0.1f, false, "air blown from below, in pixels a step"}, \
    {"dt", 0.25f, 2, 0.05f, false, "time that passes in one step"}, \
    {"radiation", 0, 0.3f, 0.005f, false, "cooling by the fourth power of the heat"}, \
    {"convection", 0, 0.8f, 0.01f, false, "how strongly hot gas rises"}, \
    {"fuel-width", 4, 320, 2, false, "width of the fuel bed, in pixels"}, \
    {"fuel-height", 2, 40, 1, false, "depth of the fuel bed, in pixels"}, \
    {"expansion", 0, 2, 0.05f, false, "how much burning gas swells"}, \
    {"smoke", 0, 4, 0.1f, false, "smoke from fuel that does not burn"}, \
    {"exposure", 0.1f, 4, 0.05f, false, "exposure of the camera"}, \
    {"turbulence", 0, 4, 0.1f, false, "strength of small eddies"}, \
    {"wind", -1, 1, 0.05f, false, "wind to the left (-) or right (+)"}, \
    {"embers", 0, STEADY_SPARKS_MAX, 5, false, "sparks that fly up from the fire"}
/* clang-format on */

const struct param fluid_params[] = {
    FIRST_PARAMS,
    {"log-life", 0, 120, 1, false, "minutes that a log lasts; 0 keeps the logs"},
    LATER_PARAMS,
};

const struct param fluid_params_without_logs[] = {FIRST_PARAMS, LATER_PARAMS};

struct fluid_values fluid_values_of(const struct fire_model *model,
                                    const struct fire_controls *controls)
{
    bool has_logs = model->params == fluid_params;
    struct fluid_values values;

    for (int param = 0; param < FLUID_PARAMS; param++)
        values.of[param] = controls->values[has_logs ? param : WITHOUT_LOGS(param)];
    if (!has_logs)
        values.of[PARAM_LOG_LIFE] = 0;
    return values;
}
