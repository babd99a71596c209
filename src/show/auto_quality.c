/*
 * Frames are judged in windows of two seconds. If more than a quarter of a window's frames were
 * late, the level goes up by one, which makes frames cheaper. If the work has taken less than a
 * quarter of the time for long enough, the level goes back down by one. That wait starts at half a
 * minute and grows fourfold with each recovery, so a machine that only just fails at some level
 * soon stops trying it, and the picture does not keep changing.
 */
#include "show/auto_quality.h"

enum { LEVEL_MAX = 3, BACKOFF_MAX = 6 };

static const nanoseconds WINDOW = 2 * SECOND;
static const nanoseconds FIRST_RECOVERY_WAIT = 30 * SECOND;

static void adjust_level(struct auto_quality *auto_quality)
{
    /* The next better level costs at most about three times as much. */
    bool has_headroom = auto_quality->window_work * 4 < auto_quality->window_length;
    nanoseconds recovery_wait = FIRST_RECOVERY_WAIT << 2 * auto_quality->recoveries;

    if (has_headroom)
        auto_quality->headroom_time += auto_quality->window_length;
    else
        auto_quality->headroom_time = 0;

    if (auto_quality->late_frames * 4 > auto_quality->frames) {
        auto_quality->level = min_int(auto_quality->level + 1, LEVEL_MAX);
    } else if (auto_quality->level && auto_quality->headroom_time >= recovery_wait) {
        auto_quality->level--;
        auto_quality->recoveries = min_int(auto_quality->recoveries + 1, BACKOFF_MAX);
        auto_quality->headroom_time = 0;
    }
}

void auto_quality_observe(struct auto_quality *auto_quality, nanoseconds work, nanoseconds budget)
{
    auto_quality->frames++;
    auto_quality->late_frames += work > budget;
    auto_quality->window_work += work;
    auto_quality->window_length += work > budget ? work : budget;
    if (auto_quality->window_length < WINDOW)
        return;
    adjust_level(auto_quality);
    auto_quality->frames = auto_quality->late_frames = 0;
    auto_quality->window_length = auto_quality->window_work = 0;
}

enum fire_quality auto_quality_current(const struct auto_quality *auto_quality)
{
    return auto_quality->level ? QUALITY_LOW : QUALITY_HIGH;
}

int auto_quality_frame_divisor(const struct auto_quality *auto_quality)
{
    return max_int(auto_quality->level, 1);
}
