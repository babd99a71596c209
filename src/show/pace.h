/* Turns time into steps, so that the fire has the same speed on any display. */
#pragma once

#include "base/base.h"

struct pace {
    int steps_per_second;
    int frames_per_second;  /* This is an upper limit. The caller sets both rates, at any time. */
    nanoseconds settled_at; /* Steps were last taken at this time. */
    double steps_owed;      /* This balance was left then, and may be negative. */
    nanoseconds next_frame; /* The frame rate allows no frame before this time. */
};

/* Discards the time that has passed, so that one step is due `now`. */
void pace_restart(struct pace *pace, nanoseconds now);

/* Returns when the next frame is due. */
nanoseconds pace_deadline(const struct pace *pace);

/*
 * Returns the steps for a frame made `now`, or 0 if it is too early for one. A frame may be made a
 * little before its deadline, which lets the monitor's page flips set the timing.
 */
int pace_take_steps(struct pace *pace, nanoseconds now);
