/* --quality auto: gives up quality, then frame rate, while frames run late. */
#pragma once

#include "fire/fire.h"

/* All zero is a governor at full quality. */
struct auto_quality {
    int level;
    int climbs; /* each makes the next wait longer, so that it does not flap */
    int frames, late_frames;
    nanoseconds watched, worked; /* in the current window */
    nanoseconds at_ease;
};

/* Takes note of one frame, which took `work` and had `budget`. */
void auto_quality_observe(struct auto_quality *auto_quality, nanoseconds work, nanoseconds budget);

enum fire_quality auto_quality_current(const struct auto_quality *auto_quality);

/* Only one frame in so many is shown. */
int auto_quality_frame_divisor(const struct auto_quality *auto_quality);
