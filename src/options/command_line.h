/* Builds the settings of a run from the defaults, the config file and the arguments. */
#pragma once

#include <stdio.h>

#include "options/options.h"

struct invocation {
    int argc;
    char **argv;
    bool is_service; /* A service manager started kmsfire, and restarts it whenever it exits. */
};

struct settings {
    struct invocation invocation;
    struct options configured; /* These come from the defaults and the config file alone. */
    struct options options;    /* These have the arguments on top, which alone are `given`. */
};

/*
 * Reads settings->invocation, and overwrites the rest of `settings` and all of `diagnostics`.
 * Returns false for bad input, and then the settings are incomplete. It may be called again, to
 * read the file afresh.
 */
bool command_line_parse(struct settings *settings, struct diagnostics *diagnostics);

void command_line_print_help(FILE *stream);
