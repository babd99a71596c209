/* Builds the settings of a run from the defaults, the config file and the arguments. */
#pragma once

#include <stdio.h>

#include "options/options.h"

/* How the program was started. */
struct invocation {
    int argc;
    char **argv;
    bool is_service; /* By a service manager, which starts it again whenever it exits. */
};

/* The settings of a run, and where they came from. */
struct settings {
    struct invocation invocation;
    struct options configured; /* From the defaults and the config file alone. */
    struct options options;    /* With the arguments on top. Its `given` marks only those. */
};

/*
 * Reads settings->invocation, and overwrites the rest of `settings` and all of `diagnostics`.
 * Returns false for bad input, and then the settings are incomplete. It may be called again, to
 * read the file afresh.
 */
bool command_line_parse(struct settings *settings, struct diagnostics *diagnostics);

void command_line_print_help(FILE *stream);
