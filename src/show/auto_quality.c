#include "show/auto_quality.h"

enum { LOWEST_LEVEL = 3, MOST_CLIMBS = 6 };

static const nanoseconds WINDOW = 2 * SECOND;
static const nanoseconds FIRST_CLIMB = 30 * SECOND;

static void judge_window(struct auto_quality *auto_quality)
{
    /* A level up costs at most about three times as much. */
    bool easy = auto_quality->worked * 4 < auto_quality->watched;

    auto_quality->at_ease = easy ? auto_quality->at_ease + auto_quality->watched : 0;
    if (auto_quality->late_frames * 4 > auto_quality->frames) {
        auto_quality->level = min_int(auto_quality->level + 1, LOWEST_LEVEL);
    } else if (auto_quality->level && auto_quality->at_ease >= FIRST_CLIMB
                                                                   << 2 * auto_quality->climbs) {
        auto_quality->level--;
        auto_quality->climbs = min_int(auto_quality->climbs + 1, MOST_CLIMBS);
        auto_quality->at_ease = 0;
    }
}

void auto_quality_observe(struct auto_quality *auto_quality, nanoseconds work, nanoseconds budget)
{
    auto_quality->frames++;
    auto_quality->late_frames += work > budget;
    auto_quality->worked += work;
    auto_quality->watched += work > budget ? work : budget;
    if (auto_quality->watched < WINDOW)
        return;
    judge_window(auto_quality);
    auto_quality->frames = auto_quality->late_frames = 0;
    auto_quality->watched = auto_quality->worked = 0;
}

enum fire_quality auto_quality_current(const struct auto_quality *auto_quality)
{
    return auto_quality->level ? QUALITY_LOW : QUALITY_HIGH;
}

int auto_quality_frame_divisor(const struct auto_quality *auto_quality)
{
    return max_int(auto_quality->level, 1);
}
