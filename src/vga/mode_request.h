/* The display mode that the user asks for with --mode. */
#pragma once

#include "base/base.h"

struct mode_request {
    enum { MODE_CURRENT, MODE_PREFERRED, MODE_EXACT } kind;

    /* The rest applies to MODE_EXACT only. */
    int width, height; /* The size is in pixels. */
    double hertz;      /* A refresh rate of 0 accepts any. */
    bool interlaced;
};
