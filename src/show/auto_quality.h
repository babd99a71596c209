/* --quality auto: lowers the simulation quality, and then the frame rate, while frames run late. */
#pragma once

#include "fire/fire.h"

/* Zero it to start at full quality. */
struct auto_quality {
    int level;      /* 0 is high quality and 1 is low. 2 and 3 also divide the frame rate. */
    int recoveries; /* How often the level has gone back down. */
    nanoseconds headroom_time; /* How long there has been time to spare, without a break. */

    /* The current window. */
    int frames;
    int late_frames;
    nanoseconds window_length;
    nanoseconds window_work;
};

/* Records one frame, which took `work` to make and show, and was allowed `budget`. */
void auto_quality_observe(struct auto_quality *auto_quality, nanoseconds work, nanoseconds budget);

enum fire_quality auto_quality_current(const struct auto_quality *auto_quality);

/* What to divide the frame rate by: 1 to 3. */
int auto_quality_frame_divisor(const struct auto_quality *auto_quality);
