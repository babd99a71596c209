#include "options/hours/time_range.h"

#include <stdio.h>
#include <string.h>

/* The guesses rest on these habits of shops and bars. Each is a minute of the day. */
enum {
    LATE_CLOSING = 3 * 60,  /* Few stay open from one morning until this time in the next. */
    EARLY_OPENING = 5 * 60, /* Hardly any opens before this. */
    USUAL_OPENING = 7 * 60, /* From here on, more open in the morning than 12 hours later. */
};

enum { HALF_DAY = MINUTES_PER_DAY / 2, ONE_PM = NOON + 60 };

static struct time_range range_between(int start, int end)
{
    /* Forms that cannot say 24:00 have taught people to write 23:59 for it. */
    if (end == MINUTES_PER_DAY - 1)
        end++;
    return (struct time_range){start, end > start ? end : end + MINUTES_PER_DAY};
}

/* Of the two readings of `minute`, returns the one that makes the range at most 12 hours long. */
static int nearer_reading(int minute, int from, int to)
{
    int length = (to - from + TWO_DAYS) % MINUTES_PER_DAY;

    return length > 0 && length <= HALF_DAY ? minute : (minute + HALF_DAY) % MINUTES_PER_DAY;
}

bool time_range_read(const struct hours_token *start, const struct hours_token *end,
                     int previous_end, struct time_range *range)
{
    int from = start->minute, to = end->minute;
    bool is_likely = true;

    if (start->style == STYLE_UNMARKED && end->style == STYLE_12_HOUR) {
        /* 9-5pm starts in the morning, and 2-5pm in the afternoon. */
        from = nearer_reading(from, from, to);
    } else if (start->style == STYLE_12_HOUR && end->style == STYLE_UNMARKED) {
        /* 9am-5 ends in the afternoon, but 7am-11 could end in either half. */
        to = nearer_reading(to, from, to);
        is_likely = from >= NOON || to >= NOON;
    } else if (start->style == STYLE_UNMARKED && end->style == STYLE_UNMARKED) {
        /* As 24-hour times, 9-5 and "9-12, 1-5" would burn at night. */
        is_likely = from < to && from >= previous_end;
    }
    *range = range_between(from, to);
    return is_likely;
}

static bool is_bare(const struct hours_token *time)
{
    return time->style == STYLE_UNMARKED || time->style == STYLE_PADDED;
}

/* Returns true if the open times so far end between the morning's `minute` and its evening twin. */
static bool follows_in_evening(int minute, const struct range_context *context)
{
    int end = TWO_DAYS;

    while (end > 0 && !context->open[end - 1])
        end--;
    return end > minute && end <= minute + HALF_DAY;
}

/* Only the end has am or pm, as in 9-10pm. */
static bool guess_start(const struct hours_token *start, const struct hours_token *end,
                        const struct range_context *context, struct time_range *range)
{
    int morning = start->minute, evening = morning + HALF_DAY;
    int to = end->minute ? end->minute : MINUTES_PER_DAY;
    bool is_second_shift = follows_in_evening(morning, context);
    int earliest = start->style == STYLE_PADDED ? EARLY_OPENING : USUAL_OPENING;
    bool is_morning = morning >= earliest && morning < NOON && !is_second_shift;

    /* Many take 12am for the hour after 11am. */
    if (is_morning && end->minute < 60 && !end->is_named) {
        *range = range_between(morning, end->minute + NOON);
        return true;
    }
    if (evening < to) {
        *range = range_between(is_morning ? morning : evening, to);
        return morning >= EARLY_OPENING && !is_second_shift;
    }
    return range->start != morning && morning >= USUAL_OPENING && !is_second_shift; /* 10-2am */
}

/* Taken literally, the range lasts from one morning to the next, as 09:00-5:00 does. */
static bool guess_end(const struct hours_token *start, const struct hours_token *end,
                      const struct range_context *context, struct time_range *range)
{
    /* A padded end is how the 24-hour clock says that, so it takes a sign of the other clock. */
    if (end->style == STYLE_UNMARKED || start->style == STYLE_12_HOUR ||
        start->minute == end->minute || (context->has_sequel && !context->uses_24_hour_clock))
        *range = range_between(range->start, end->minute + HALF_DAY);
    return end->minute >= LATE_CLOSING && !context->uses_24_hour_clock;
}

/* Taken literally, the range lies before noon, as in "Sun 1-5" and "09:00-12:00, 01:00-05:00". */
static void guess_both(const struct hours_token *start, const struct hours_token *end,
                       const struct range_context *context, struct time_range *range)
{
    bool is_too_early = start->style == STYLE_UNMARKED && end->style == STYLE_UNMARKED &&
                        range->start < EARLY_OPENING;
    bool is_second_shift =
        !context->open[range->start] && follows_in_evening(range->start, context);

    if ((is_too_early || is_second_shift) && !context->uses_24_hour_clock)
        *range = range_between(range->start + HALF_DAY, range->end + HALF_DAY);
}

static bool is_all_open(struct time_range range, const struct range_context *context)
{
    return !memchr(context->open + range.start, false, (size_t)(range.end - range.start));
}

/* A closed range is a break in the open times if it can be one, as in "9am-5pm, closed 1-2". */
static void guess_break(const struct hours_token *start, const struct hours_token *end,
                        const struct range_context *context, struct time_range *range)
{
    int from = range->start, to = range->end % MINUTES_PER_DAY;

    if (start->style == STYLE_PADDED && context->uses_24_hour_clock)
        return;
    if (is_bare(start) && from < NOON && !context->open[from])
        from += HALF_DAY;
    if (is_bare(end) && to < NOON && to <= from)
        to += HALF_DAY;
    if (from < to && !is_all_open(*range, context) && is_all_open(range_between(from, to), context))
        *range = range_between(from, to);
}

bool time_range_guess(const struct hours_token *start, const struct hours_token *end,
                      const struct range_context *context, struct time_range *range)
{
    struct time_range literal = *range;
    bool is_doubtful = false;

    if (end->style == STYLE_12_HOUR &&
        (start->style == STYLE_UNMARKED || (start->style == STYLE_PADDED && !end->is_named)))
        is_doubtful = guess_start(start, end, context, range);
    else if (is_bare(end) && range->start < ONE_PM && range->end > MINUTES_PER_DAY &&
             end->minute < NOON)
        is_doubtful = guess_end(start, end, context, range);
    else if (is_bare(start) && is_bare(end) && range->end <= NOON)
        guess_both(start, end, context, range);

    /* The habits of opening say nothing about when to be closed. */
    if (context->is_closed) {
        *range = literal;
        guess_break(start, end, context, range);
    }
    return is_doubtful || range->start != literal.start || range->end != literal.end;
}

void time_range_format_24_hour(struct time_range range, char text[TIME_RANGE_TEXT_SIZE])
{
    bool passes_midnight = range.end > MINUTES_PER_DAY;

    snprintf(text, TIME_RANGE_TEXT_SIZE, "%02d:%02d-%02d:%02d%s", range.start / 60 % 24,
             range.start % 60, range.end / 60 % (passes_midnight ? 24 : 25), range.end % 60,
             passes_midnight ? " overnight" : "");
}

static int format_12_hour(int minute, char *text, size_t size)
{
    int hour = (minute / 60 + 11) % 12 + 1;
    bool is_am = minute % MINUTES_PER_DAY < NOON;

    if (minute % HALF_DAY == 0)
        return snprintf(text, size, "%s", is_am ? "midnight" : "noon");
    if (minute % 60 == 0)
        return snprintf(text, size, "%d%s", hour, is_am ? "am" : "pm");
    return snprintf(text, size, "%d:%02d%s", hour, minute % 60, is_am ? "am" : "pm");
}

void time_range_format_12_hour(struct time_range range, char text[TIME_RANGE_TEXT_SIZE])
{
    int length = format_12_hour(range.start, text, TIME_RANGE_TEXT_SIZE);

    text[length++] = '-';
    format_12_hour(range.end, text + length, (size_t)(TIME_RANGE_TEXT_SIZE - length));
}
