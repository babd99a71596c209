/*
 * The hours follow the clock on the wall. A time that daylight saving skips does not happen, and
 * one that it repeats happens twice. So times are only ever converted to local time, which has one
 * answer, and never back from it.
 */
#include "options/hours/hours.h"

/* Every time zone's offset is a multiple of this, and changes only at a multiple of it. */
enum { QUARTER_HOUR = 15 * 60 };

/* The search covers over two weeks, since daylight saving may skip one week's only open minutes. */
enum { SEARCH_SECONDS = 15 * MINUTES_PER_DAY * 60 };

bool hours_has_minute(const struct hours *hours, int minute)
{
    minute %= MINUTES_PER_WEEK;
    return hours->open[minute / 8] >> minute % 8 & 1;
}

void hours_add_minute(struct hours *hours, int minute)
{
    minute %= MINUTES_PER_WEEK;
    hours->open[minute / 8] |= (uint8_t)(1 << minute % 8);
}

static int local_minute_of_week(time_t time)
{
    struct tm local = {0};

    localtime_r(&time, &local);
    int days_since_monday = (local.tm_wday + DAYS_PER_WEEK - 1) % DAYS_PER_WEEK;
    return days_since_monday * MINUTES_PER_DAY + local.tm_hour * 60 + local.tm_min;
}

bool hours_are_open(const struct hours *hours, time_t time)
{
    return hours_has_minute(hours, local_minute_of_week(time));
}

static bool is_constant(const struct hours *hours)
{
    for (size_t i = 0; i < sizeof hours->open; i++) {
        if (hours->open[i] != (hours_has_minute(hours, 0) ? UINT8_MAX : 0))
            return false;
    }
    return true;
}

time_t hours_next_change(const struct hours *hours, time_t time)
{
    if (is_constant(hours))
        return 0;

    int minute = local_minute_of_week(time);
    bool is_open = hours_has_minute(hours, minute);

    for (time_t next = time - time % 60 + 60; next - time < SEARCH_SECONDS; next += 60) {
        minute = next % QUARTER_HOUR ? minute + 1 : local_minute_of_week(next);
        if (hours_has_minute(hours, minute) != is_open)
            return next;
    }
    return 0;
}
