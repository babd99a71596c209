/* Splits the text of --hours into tokens, and hides the many ways of spelling each. */
#pragma once

#include "options/diagnostics.h"
#include "options/hours/hours.h"

enum { EVERY_DAY = (1 << DAYS_PER_WEEK) - 1, NOON = 12 * 60 };

enum hours_token_kind {
    TOKEN_END,
    TOKEN_DAYS,    /* Mo, Monday, weekends, daily, Dec 24-26, PH */
    TOKEN_TIME,    /* 9, 09:00, 9.30pm, noon */
    TOKEN_ALL_DAY, /* all day, always, 24/7, 24h */
    TOKEN_CLOSED,  /* closed, off, never */
    TOKEN_EXCEPT,
    TOKEN_DASH,      /* Words such as "to" and "until" count as a dash. */
    TOKEN_COMMA,     /* "And", & and / count as a comma. */
    TOKEN_SEMICOLON, /* A line break counts as a semicolon. */
};

/* The spelling of a time may tell which half of the day it is in. */
enum clock_style {
    STYLE_UNMARKED, /* 9 and 10:30 could be in either half. */
    STYLE_PADDED,   /* 09:00 is in the morning, unless its writer pads a 12-hour clock. */
    STYLE_24_HOUR,  /* 17 and 0:30 exist on no other clock. */
    STYLE_12_HOUR,  /* 9am and noon name their half. */
};

struct hours_token {
    const char *start, *end; /* Messages quote this part of the text. */
    day_kinds days;
    enum hours_token_kind kind;
    int minute; /* A TOKEN_TIME counts from midnight, from 0 to MINUTES_PER_DAY. */
    enum clock_style style;
    bool follows_open; /* The word "open" or "on", which makes no token, stands before this one. */
    bool is_named;     /* The time is the word "noon" or "midnight", which nobody mixes up. */
};

/*
 * `text` must be shorter than HOURS_TEXT_SIZE. The last token is TOKEN_END. Each date that differs
 * from the others becomes a kind of day, in `dates`, which must be all zero.
 */
bool hours_split(const char *text, struct hours_token tokens[HOURS_TEXT_SIZE],
                 struct date_range dates[DAY_KINDS_MAX], struct diagnostics *diagnostics);
