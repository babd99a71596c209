#include "fire/fluid/params.h"

#include "fire/fluid/solver/sparks.h"

const struct param fluid_params[FLUID_PARAMS] = {
    {"oxygen", 0, 1.5f, 0.05f, false, "oxygen in the air; too little makes smoke"},
    {"fuel", 0, 3, 0.05f, false, "fuel that the bed gives off"},
    {"combustibility", 0, 4, 0.1f, false, "how readily the fuel burns"},
    {"max-burn-rate", 0, 0.4f, 0.01f, false, "most fuel that burns in one step"},
    {"energy-barrier", 0, 1, 0.01f, false, "energy needed before fuel will burn"},
    {"light-gain", 0, 3, 0.05f, false, "light for each unit of heat"},
    {"light-offset", -1, 1, 0.05f, false, "added to the heat before it becomes light"},
    {"exothermicness", 0, 4, 0.1f, false, "heat that burning releases"},
    {"damping", 0, 0.3f, 0.005f, false, "speed that the air loses in one step"},
    {"warming", 0, 2, 0.05f, false, "heat that keeps the bed alight; low smoulders"},
    {"updraught", 0, 4, 0.1f, false, "air blown from below, in pixels a step"},
    {"dt", 0.25f, 2, 0.05f, false, "time that passes in one step"},
    {"radiation", 0, 0.3f, 0.005f, false, "cooling by the fourth power of the heat"},
    {"convection", 0, 0.8f, 0.01f, false, "how strongly hot gas rises"},
    {"fuel-width", 4, 320, 2, false, "width of the fuel bed, in pixels"},
    {"fuel-height", 2, 40, 1, false, "depth of the fuel bed, in pixels"},
    {"expansion", 0, 2, 0.05f, false, "how much burning gas swells"},
    {"smoke", 0, 4, 0.1f, false, "smoke from fuel that does not burn"},
    {"exposure", 0.1f, 4, 0.05f, false, "exposure of the camera"},
    {"turbulence", 0, 4, 0.1f, false, "strength of small eddies"},
    {"wind", -1, 1, 0.05f, false, "wind to the left (-) or right (+)"},
    {"embers", 0, SPARKS_MAX, 5, false, "sparks that fly up from the fire"},
};
