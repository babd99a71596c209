/* The time in words, by a user's strftime format. */
#pragma once

#include <time.h>

#include "base/base.h"

enum { CLOCK_TEXT_SIZE = 256, CLOCK_SAMPLES = 12 * 7 };

/* Logs the cause and returns false if strftime would not understand `format`, or never change. */
bool clock_format_check(const char *format);

/* In local time. Empty if it does not fit. */
void clock_text(const char *format, time_t time, char text[CLOCK_TEXT_SIZE]);

/* Moments that between them have every month with every weekday, and all digits and hours. */
time_t clock_sample(int index);
