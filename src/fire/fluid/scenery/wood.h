/* How burning wood looks, and where it gives off vapour. */
#pragma once

#include "fire/fluid/scenery/stage.h"

struct log {
    uint32_t seed;
    struct point middle;
    struct point axis; /* This unit vector points to the near end. */
    float half_length, radius;
    float burnt; /* A fresh log is at 0, and at 1 nothing is left. */
};

/* A log's texels reach at most this many radii from its axis. */
#define LOG_BULGE 1.45f

struct texel log_texel(const struct stage *stage, const struct log *log, float x, float y);

/* Paints the bed of coals and ash that fills the layout's base. */
struct texel coals_texel(const struct stage *stage, float x, float y);
