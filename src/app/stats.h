/* What --stats prints. */
#pragma once

#include "base/base.h"

struct stats {
    int64_t frames, late_frames, steps;
    nanoseconds burning; /* pauses left out */
    nanoseconds simulating, drawing, showing;
    uint64_t bytes;
};

void stats_print(const struct stats *stats, const char *quality);
