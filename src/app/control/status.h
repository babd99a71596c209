/* The output of `ctl status`: key=value lines, or one JSON object. */
#pragma once

#include <stdio.h>

#include "base/base.h"

struct status_field {
    const char *name;
    enum { STATUS_TEXT, STATUS_NUMBER, STATUS_SWITCH } kind;
    const char *text; /* It may hold any bytes, and is made printable. */
    long long number; /* A switch keeps its value here too. */
};

void status_print(const struct status_field *fields, size_t count, bool as_json, FILE *output);
