#include "show/auto_quality.h"

enum { LOWEST_LEVEL = 3, MOST_CLIMBS = 6 };

static const nanoseconds WINDOW = 2 * SECOND;
static const nanoseconds FIRST_CLIMB = 30 * SECOND;

static void judge_window(struct governor *governor)
{
    /* A level up costs at most about three times as much. */
    bool easy = governor->worked * 4 < governor->watched;

    governor->at_ease = easy ? governor->at_ease + governor->watched : 0;
    if (governor->late_frames * 4 > governor->frames) {
        governor->level = min_int(governor->level + 1, LOWEST_LEVEL);
    } else if (governor->level && governor->at_ease >= FIRST_CLIMB << 2 * governor->climbs) {
        governor->level--;
        governor->climbs = min_int(governor->climbs + 1, MOST_CLIMBS);
        governor->at_ease = 0;
    }
}

void governor_observe(struct governor *governor, nanoseconds work, nanoseconds budget)
{
    governor->frames++;
    governor->late_frames += work > budget;
    governor->worked += work;
    governor->watched += work > budget ? work : budget;
    if (governor->watched < WINDOW)
        return;
    judge_window(governor);
    governor->frames = governor->late_frames = 0;
    governor->watched = governor->worked = 0;
}

enum fire_quality governor_quality(const struct governor *governor)
{
    return governor->level ? QUALITY_LOW : QUALITY_HIGH;
}

int governor_divisor(const struct governor *governor)
{
    return max_int(governor->level, 1);
}
