#include "show/pace.h"

#include <math.h>

/*
 * What is left over after rounding to whole steps is slowly forgiven. A display at 59.94 Hz thus
 * gets exactly one step a frame, never two, and the fire's speed is off by at most this share.
 */
static const double FORGIVEN = 0.004;

/* After a stall, such as a stopped process, no more than this is made up for. */
static const nanoseconds MOST_OWED = SECOND / 2;

static nanoseconds frame_interval(const struct pace *pace)
{
    return SECOND / pace->frames_per_second;
}

void pace_restart(struct pace *pace, nanoseconds now)
{
    pace->settled_at = pace->next_frame = now;
    pace->owed = 1;
}

nanoseconds pace_deadline(const struct pace *pace)
{
    nanoseconds step_due =
        pace->settled_at + (nanoseconds)((1 - pace->owed) * SECOND / pace->steps_per_second);
    bool limited = pace->frames_per_second < pace->steps_per_second;

    return limited && pace->next_frame > step_due ? pace->next_frame : step_due;
}

int pace_take_steps(struct pace *pace, nanoseconds now)
{
    if (now < pace_deadline(pace) - SECOND / pace->steps_per_second / 4)
        return 0;

    nanoseconds elapsed = earlier(now - pace->settled_at, frame_interval(pace) + MOST_OWED);
    double earned = (double)elapsed * pace->steps_per_second / SECOND;
    int steps = (int)lround(pace->owed + earned);

    pace->owed += earned - steps;
    pace->owed -= copysign(fmin(fabs(pace->owed), earned * FORGIVEN), pace->owed);
    pace->settled_at = now;
    pace->next_frame += frame_interval(pace);
    if (pace->next_frame < now)
        pace->next_frame = now + frame_interval(pace);
    return steps;
}
