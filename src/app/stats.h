/* What --stats prints. */
#pragma once

#include "base/base.h"

struct stats {
    int64_t frames;
    int64_t late_frames; /* Those that took longer to make than a frame lasts. */
    int64_t steps;
    nanoseconds burning; /* The time played, without pauses. */
    nanoseconds simulating;
    nanoseconds drawing;
    nanoseconds showing; /* Scaling and handing over to the output. */
    uint64_t bytes;      /* Written to the display's buffers. */
};

void stats_print(const struct stats *stats, const char *quality);
