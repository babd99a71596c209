/* The time as text, by a user's strftime format, in the language of the locale. */
#pragma once

#include <locale.h>
#include <time.h>

#include "sign/text/unicode.h"

enum { CLOCK_SAMPLES = 12 * 7 };

struct clock_format {
    wchar_t format[TYPED_LENGTH_MAX];
    locale_t locale; /* A private locale lets the rest of the program stay in the C locale. */
};

/* Logs the cause and returns false if strftime would not understand `format`, or never change. */
bool clock_format_init(struct clock_format *clock, const char *format);

/* Accepts a format that is all zero, or that has failed to initialise. */
void clock_format_finish(struct clock_format *clock);

/* Formats `time` in the local time zone. The text is empty if it would be too long. */
void clock_format_apply(const struct clock_format *clock, time_t time, struct text *text);

/* Between them, the samples have every month with every weekday, and all digits and hours. */
time_t clock_sample(int index);
