/* --quality auto: while frames run late, it makes the stage that takes the most time cheaper. */
#pragma once

#include "fire/fire.h"

/* These rates, in hertz, limit the frame rate on any CPU. The last two are 0 if there is none. */
struct frame_limits {
    int step_rate;
    int refresh_rate;
    int fps;
};

struct frame_cost {
    nanoseconds step;   /* This is the time of one step, of which a frame may have several. */
    nanoseconds output; /* This covers drawing, scaling and handing over. */
};

/* Zero it to start at full quality and the full frame rate. */
struct auto_quality {
    enum fire_quality quality;
    int skipped_frames;     /* After each frame that is shown, 0 to 2 are left out. */
    int recoveries;         /* The quality or the frame rate has gone back up this often. */
    nanoseconds spare_time; /* There has been time to spare for this long, without a break. */

    /* These sums cover the current window. */
    int frames;
    int late_frames;
    nanoseconds window_length;
    nanoseconds window_simulating;
    nanoseconds window_output;
};

int auto_quality_frame_rate(const struct auto_quality *auto_quality, struct frame_limits limits);

/* Returns true if such a frame, with its share of the steps, takes longer to make than it lasts. */
bool auto_quality_is_late(const struct auto_quality *auto_quality, struct frame_limits limits,
                          struct frame_cost cost);

/* Records one frame. Returns true if that has changed the quality or the frame rate. */
bool auto_quality_observe(struct auto_quality *auto_quality, struct frame_limits limits,
                          struct frame_cost cost);
