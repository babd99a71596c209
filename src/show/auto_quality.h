/* --quality auto: while frames run late, it makes the stage that takes the most time cheaper. */
#pragma once

#include "fire/fire.h"

/* What limits the frame rate, however fast the CPU is. All are in events a second. */
struct frame_limits {
    int step_rate;
    int refresh_rate; /* The monitor's, or 0 if it is unknown. */
    int fps;          /* The user's limit, or 0. */
};

/* The time that one frame took. */
struct frame_cost {
    nanoseconds step;   /* For one step of the simulation. */
    nanoseconds output; /* For drawing, scaling and handing over. */
};

/* Zero it to start at full quality and the full frame rate. */
struct auto_quality {
    enum fire_quality quality;
    int skipped_frames;     /* After each one that is shown: 0 to 2. */
    int recoveries;         /* How often a setting has gone back up. */
    nanoseconds spare_time; /* How long there has been time to spare, without a break. */

    /* The current window. */
    int frames;
    int late_frames;
    nanoseconds window_length;
    nanoseconds window_simulating;
    nanoseconds window_output;
};

/* How many frames to show in a second. */
int auto_quality_frame_rate(const struct auto_quality *auto_quality, struct frame_limits limits);

/* Whether such a frame, with its share of the steps, takes longer to make than it lasts. */
bool auto_quality_is_late(const struct auto_quality *auto_quality, struct frame_limits limits,
                          struct frame_cost cost);

/* Records one frame. Returns true if that has changed the quality or the frame rate. */
bool auto_quality_observe(struct auto_quality *auto_quality, struct frame_limits limits,
                          struct frame_cost cost);
