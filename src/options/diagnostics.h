/*
 * The option parsers leave their messages for the user here. They never exit, and their caller
 * decides when a message is logged. Each message is one line with no control characters.
 */
#pragma once

#include "base/log.h"

enum { DIAGNOSTIC_SIZE = 1024, WARNINGS_MAX = 8 };

/* Zero it before use. */
struct diagnostics {
    char location[DIAGNOSTIC_SIZE / 2]; /* It names what is being read, as "FILE:LINE: KEY". */
    char error[DIAGNOSTIC_SIZE];        /* A parser sets this when it returns false. */
    char warnings[WARNINGS_MAX][DIAGNOSTIC_SIZE];
    int warning_count; /* Warnings beyond WARNINGS_MAX are dropped. */

    /* With this set, a file is read to its end, and each line's messages are logged at once. */
    bool lists_all;
    int problem_count;
};

/* Later messages start with "LOCATION: ", until the location is set again or cleared. */
void diagnostics_set_location(struct diagnostics *diagnostics, const char *format, ...)
    PRINTF_LIKE(2);
void diagnostics_extend_location(struct diagnostics *diagnostics, const char *detail);
void diagnostics_clear_location(struct diagnostics *diagnostics);

/* Logs the error, or else the warnings, and returns `is_valid`. */
bool diagnostics_log(const struct diagnostics *diagnostics, bool is_valid);

/* Returns false, for `return diagnostics_error(…)`. */
bool diagnostics_error(struct diagnostics *diagnostics, const char *format, ...) PRINTF_LIKE(2);
void diagnostics_warning(struct diagnostics *diagnostics, const char *format, ...) PRINTF_LIKE(2);
