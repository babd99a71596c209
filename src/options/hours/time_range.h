/* Settles the half of the day for the two times of a range, where their spelling leaves it open. */
#pragma once

#include "options/hours/hours_lexer.h"

enum { TWO_DAYS = 2 * MINUTES_PER_DAY, TIME_RANGE_TEXT_SIZE = 32 };

/* Both count minutes from the midnight before `start`, so `end` is later, and at most TWO_DAYS. */
struct time_range {
    int start, end;
};

/* The rest of the hours gives hints at what a range means. */
struct range_context {
    const bool *open;        /* These TWO_DAYS minutes are open on the range's days so far. */
    bool is_closed;          /* The range is a time to be closed. */
    bool has_sequel;         /* Another range follows in the same list. */
    bool uses_24_hour_clock; /* Some time in the text exists on no other clock. */
};

/*
 * Gives the literal reading: a time without am or pm is on the 24-hour clock, or else as near as it
 * can be to a partner that has one. `previous_end` is the literal end of the range before it in the
 * list, or 0. Returns false for a range such as 9-5, whose literal reading few would mean.
 */
bool time_range_read(const struct hours_token *start, const struct hours_token *end,
                     int previous_end, struct time_range *range);

/*
 * Turns the literal reading in `range` into the one that a shop most likely means. Returns true if
 * that is a guess, which it always is if the two differ.
 */
bool time_range_guess(const struct hours_token *start, const struct hours_token *end,
                      const struct range_context *context, struct time_range *range);

/* These write "09:00-17:30" and "9am-5:30pm". The second form is never guessed at. */
void time_range_format_24_hour(struct time_range range, char text[TIME_RANGE_TEXT_SIZE]);
void time_range_format_12_hour(struct time_range range, char text[TIME_RANGE_TEXT_SIZE]);
