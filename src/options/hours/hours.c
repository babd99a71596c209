/*
 * The hours follow the clock on the wall. A time that daylight saving skips does not happen, and
 * one that it repeats happens twice. So times are only ever converted to local time, which has one
 * answer, and never back from it.
 */
#include "options/hours/hours.h"

#include <limits.h>

/* Every time zone's offset is a multiple of this, and changes only at a multiple of it. */
enum { QUARTER_HOUR = 15 * 60 };

/* A day has these kinds. The second is its weekday too, unless a holiday or a date applies. */
struct day {
    int weekday, kind;
};

/* A span may run on from yesterday. */
struct moment {
    struct day today, yesterday;
    int minute;
};

/* The narrowest entry wins, or else the later. A holiday ranks between one day and two. */
static struct day classify(const struct hours *hours, const struct holidays *holidays,
                           const struct tm *time)
{
    int weekday = (time->tm_wday + DAYS_PER_WEEK - 1) % DAYS_PER_WEEK, date = date_of(time);
    int narrowest = INT_MAX;
    struct day day = {weekday, weekday};

    for (int kind = KIND_HOLIDAY; kind < DAY_KINDS_MAX && hours->named_kinds >> kind; kind++) {
        bool is_holiday = kind == KIND_HOLIDAY;

        if (!(hours->named_kinds & day_kind_bit(kind)) ||
            !(is_holiday ? holidays_contain(holidays, date)
                         : date_range_contains(hours->dates[kind], date)))
            continue;

        int half_days = is_holiday ? 3 : 2 * date_range_days(hours->dates[kind]);
        if (half_days <= narrowest) {
            narrowest = half_days;
            day.kind = kind;
        }
    }
    return day;
}

static struct moment moment_at(const struct hours *hours, const struct holidays *holidays,
                               time_t time)
{
    struct tm local = {0};

    localtime_r(&time, &local);

    struct moment moment = {.today = classify(hours, holidays, &local),
                            .minute = local.tm_hour * 60 + local.tm_min};
    local.tm_mday--;
    timegm(&local); /* This only puts the date in order, and knows no time zone. */
    moment.yesterday = classify(hours, holidays, &local);
    return moment;
}

static bool is_in_span(const struct hours *hours, int kind, int minute)
{
    for (const struct hours_span *span = hours->spans; span < hours->spans + hours->span_count;
         span++) {
        if ((span->kinds & day_kind_bit(kind)) && minute >= span->start && minute < span->end)
            return true;
    }
    return false;
}

static bool is_open_on(const struct hours *hours, struct day day, int minute)
{
    if (hours->narrowing_kinds & day_kind_bit(day.kind))
        return is_in_span(hours, day.weekday, minute) && !is_in_span(hours, day.kind, minute);
    return is_in_span(hours, day.kind, minute);
}

static bool is_open_at(const struct hours *hours, struct moment moment)
{
    return is_open_on(hours, moment.today, moment.minute) ||
           is_open_on(hours, moment.yesterday, MINUTES_PER_DAY + moment.minute);
}

bool hours_are_open(const struct hours *hours, const struct holidays *holidays, time_t time)
{
    return is_open_at(hours, moment_at(hours, holidays, time));
}

time_t hours_next_change(const struct hours *hours, const struct holidays *holidays, time_t time,
                         time_t limit)
{
    struct moment moment = moment_at(hours, holidays, time);
    bool is_open = is_open_at(hours, moment);

    for (time_t next = time - time % 60 + 60; next < limit; next += 60) {
        moment.minute++;
        if (next % QUARTER_HOUR == 0)
            moment = moment_at(hours, holidays, next);
        if (is_open_at(hours, moment) != is_open)
            return next;
    }
    return 0;
}

bool hours_are_constant(const struct hours *hours)
{
    const struct hours_span *first = &hours->spans[0];

    return !hours->span_count ||
           (hours->span_count == 1 && !hours->named_kinds && first->start == 0 &&
            first->end == MINUTES_PER_DAY && first->kinds == day_kind_bit(DAYS_PER_WEEK) - 1);
}
