/* The hours are the minutes, by the local clock and the calendar, in which something applies. */
#pragma once

#include "options/hours/dates.h"

enum { DAYS_PER_WEEK = 7, MINUTES_PER_DAY = 24 * 60, HOURS_TEXT_SIZE = 512, SPANS_MAX = 256 };

/* A kind of day is a weekday, from Monday as 0, or a holiday, or one of the dates in the text. */
enum { KIND_HOLIDAY = DAYS_PER_WEEK, FIRST_DATE_KIND, DAY_KINDS_MAX = 64 };
typedef uint64_t day_kinds; /* Each kind of day has a bit. */

static inline day_kinds day_kind_bit(int kind)
{
    return (day_kinds)1 << kind;
}

/* Minutes count from the midnight that begins the day, so a span may reach into the next. */
struct hours_span {
    day_kinds kinds;
    int start, end;
};

struct hours {
    char text[HOURS_TEXT_SIZE]; /* This keeps the user's own words. */
    day_kinds named_kinds;      /* These holidays and dates take the place of their weekday. */
    day_kinds narrowing_kinds;  /* These keep their weekday's spans, less their own. */
    struct date_range dates[DAY_KINDS_MAX]; /* The index is the kind. */
    int span_count;
    struct hours_span spans[SPANS_MAX];
};

/* These two use the time zone that tzset() last loaded. */
bool hours_are_open(const struct hours *hours, const struct holidays *holidays, time_t time);

/* Returns the first moment after `time` and before `limit` at which they begin or end, or 0. */
time_t hours_next_change(const struct hours *hours, const struct holidays *holidays, time_t time,
                         time_t limit);

/* Returns true if they are open at every minute or at none. */
bool hours_are_constant(const struct hours *hours);
