/*
 * A fire advances in steps of a fixed length, and a monitor shows frames at whatever rate it has.
 * This is the usual fixed-timestep accumulator: elapsed time adds to a balance of steps owed, and
 * each frame takes the nearest whole number of steps out of it.
 *
 * A plain accumulator stutters when the two rates nearly match. At 60 steps a second on a 59.94 Hz
 * monitor, the remainder builds up until one frame takes two steps. So the remainder is also pulled
 * gently towards zero. Such a monitor then gets exactly one step in every frame, and the fire runs
 * a tenth of a percent slow, which nobody can see.
 */
#include "show/pace.h"

#include <math.h>

/* At most this share of the elapsed time may be dropped or added in that way. */
static const double SLIP_MAX = 0.004;

/* After a stall, such as a stopped process, at most this much lost time is made up for. */
static const nanoseconds CATCH_UP_MAX = SECOND / 2;

static nanoseconds frame_interval(const struct pace *pace)
{
    return SECOND / pace->frames_per_second;
}

void pace_restart(struct pace *pace, nanoseconds now)
{
    pace->settled_at = pace->next_frame = now;
    pace->steps_owed = 1;
}

nanoseconds pace_deadline(const struct pace *pace)
{
    nanoseconds step_due =
        pace->settled_at + (nanoseconds)((1 - pace->steps_owed) * SECOND / pace->steps_per_second);
    bool limited = pace->frames_per_second < pace->steps_per_second;

    return limited && pace->next_frame > step_due ? pace->next_frame : step_due;
}

int pace_take_steps(struct pace *pace, nanoseconds now)
{
    if (now < pace_deadline(pace) - SECOND / pace->steps_per_second / 4)
        return 0;

    nanoseconds elapsed = earlier(now - pace->settled_at, frame_interval(pace) + CATCH_UP_MAX);
    double elapsed_steps = (double)elapsed * pace->steps_per_second / SECOND;
    int steps = (int)lround(pace->steps_owed + elapsed_steps);

    pace->steps_owed += elapsed_steps - steps;
    pace->steps_owed -=
        copysign(fmin(fabs(pace->steps_owed), elapsed_steps * SLIP_MAX), pace->steps_owed);
    pace->settled_at = now;
    pace->next_frame += frame_interval(pace);
    if (pace->next_frame < now)
        pace->next_frame = now + frame_interval(pace);
    return steps;
}
