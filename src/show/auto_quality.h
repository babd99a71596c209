/* --quality auto: gives up quality, then frame rate, while frames run late. */
#pragma once

#include "fire/fire.h"

/* All zero is a governor at full quality. */
struct governor {
    int level;
    int climbs; /* each makes the next wait longer, so that it does not flap */
    int frames, late_frames;
    nanoseconds watched, worked; /* in the current window */
    nanoseconds at_ease;
};

/* Takes note of one frame, which took `work` and had `budget`. */
void governor_observe(struct governor *governor, nanoseconds work, nanoseconds budget);

enum fire_quality governor_quality(const struct governor *governor);

/* Only one frame in so many is shown. */
int governor_divisor(const struct governor *governor);
