/* The time as text, by a user's strftime format, in the language of the locale. */
#pragma once

#include <locale.h>
#include <time.h>

#include "sign/text/unicode.h"

enum { CLOCK_SAMPLES = 12 * 7 };

struct clock_format {
    wchar_t format[TYPED_LENGTH_MAX];
    locale_t locale; /* Our own, so that the rest of the program stays in the C locale. */
};

/* Logs the cause and returns false if strftime would not understand `format`, or never change. */
bool clock_format_init(struct clock_format *clock, const char *format);

/* Also safe for one that is zeroed, or has failed to initialise. */
void clock_format_finish(struct clock_format *clock);

/* In local time. The text is empty if it would be too long. */
void clock_format_apply(const struct clock_format *clock, time_t time, struct text *text);

/* Moments that between them have every month with every weekday, and all digits and hours. */
time_t clock_sample(int index);
