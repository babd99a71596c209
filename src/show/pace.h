/* Turns time into steps, so that the fire has the same speed on any display. */
#pragma once

#include "base/base.h"

struct pace {
    int steps_per_second;
    int frames_per_second; /* at most */
    nanoseconds settled_at;
    double owed; /* steps, at that moment */
    nanoseconds next_frame;
};

/* Forgets time that has passed: one step is due `now`. */
void pace_restart(struct pace *pace, nanoseconds now);

/* When the next frame is due. */
nanoseconds pace_deadline(const struct pace *pace);

/*
 * Returns the steps for a frame made `now`, or 0 if it is too early for one. A frame may be made a
 * little before its deadline, which lets a display's flips set the beat.
 */
int pace_take_steps(struct pace *pace, nanoseconds now);
