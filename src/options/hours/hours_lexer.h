/* Splits the text of --hours into tokens, and hides the many ways of spelling each. */
#pragma once

#include "options/diagnostics.h"
#include "options/hours/hours.h"

enum { EVERY_DAY = (1 << DAYS_PER_WEEK) - 1 };

enum hours_token_kind {
    TOKEN_END,
    TOKEN_DAYS,      /* Mo, Monday, weekends, daily. */
    TOKEN_TIME,      /* 9, 09:00, 9.30pm, noon. */
    TOKEN_ALL_DAY,   /* all day, always, 24/7. */
    TOKEN_CLOSED,    /* closed, off, never. */
    TOKEN_DASH,      /* Any dash, to, until. */
    TOKEN_COMMA,     /* Also and, & and /. */
    TOKEN_SEMICOLON, /* Also a line break. */
};

/* What the spelling of a time says about the half of the day. */
enum clock_style {
    STYLE_UNMARKED, /* Nothing, as in 9 or 10:30. */
    STYLE_24_HOUR,  /* As in 09:00 or 17. */
    STYLE_12_HOUR,  /* As in 9am or noon. */
};

struct hours_token {
    const char *start, *end; /* In the text, for messages. */
    enum hours_token_kind kind;
    unsigned days;          /* Of TOKEN_DAYS: one bit for each day, from Monday. */
    int minute;             /* Of TOKEN_TIME: since midnight, from 0 to MINUTES_PER_DAY. */
    enum clock_style style; /* Of TOKEN_TIME. */
};

/* `text` must be shorter than HOURS_TEXT_SIZE. The last token is TOKEN_END. */
bool hours_split(const char *text, struct hours_token tokens[HOURS_TEXT_SIZE],
                 struct diagnostics *diagnostics);
