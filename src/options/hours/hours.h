/* The hours are the minutes of the week, by the local clock, in which the fire may burn. */
#pragma once

#include <time.h>

#include "base/base.h"

enum {
    DAYS_PER_WEEK = 7,
    MINUTES_PER_DAY = 24 * 60,
    MINUTES_PER_WEEK = DAYS_PER_WEEK * MINUTES_PER_DAY,
    HOURS_TEXT_SIZE = 512,
};

struct hours {
    char text[HOURS_TEXT_SIZE];         /* This keeps the user's own words. */
    uint8_t open[MINUTES_PER_WEEK / 8]; /* Each minute has a bit, from Monday 00:00. */
};

/* `minute` counts from Monday 00:00, and wraps into the next week. */
bool hours_has_minute(const struct hours *hours, int minute);
void hours_add_minute(struct hours *hours, int minute);

/* These use the time zone that tzset() last loaded. */
bool hours_are_open(const struct hours *hours, time_t time);

/* Returns the first moment after `time` at which the hours begin or end, or 0 if they never do. */
time_t hours_next_change(const struct hours *hours, time_t time);
