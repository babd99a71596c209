/* The blaze's parameters, in the order of its table. */
#pragma once

#include "fire/fire.h"

enum blaze_param {
    BLAZE_SIZE,
    BLAZE_SPEED,
    BLAZE_GLOW,
    BLAZE_TURBULENCE,
    BLAZE_SPARKS,
    BLAZE_WIND,
    BLAZE_PARAM_COUNT,
};

_Static_assert((int)BLAZE_PARAM_COUNT <= PARAMS_MAX, "the show has room for every parameter");

/* The blaze's indices run from cold at 0 to hot here. The rest are for a logo and the readout. */
enum { BLAZE_HOTTEST_INDEX = 221 };
