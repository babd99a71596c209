/* How burning wood looks, and where it gives off vapour. */
#pragma once

#include "fire/fluid/scenery/stage.h"

struct log {
    uint32_t seed;
    struct point middle;
    struct point axis; /* a unit vector that points to the near end */
    float half_length, radius;
    float burnt; /* from 0, when it is fresh, to 1, when nothing is left */
};

/* A log's texels reach this far past its radius, as a factor. */
#define LOG_BULGE 1.45f

struct texel log_texel(const struct stage *stage, const struct log *log, float x, float y);

/* The bed of coals and ash that fills the layout's base. */
struct texel coals_texel(const struct stage *stage, float x, float y);
