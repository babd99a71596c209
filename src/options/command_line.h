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

/*
 * Overwrites all of `options` and `diagnostics`. The arguments overrule the config file. Returns
 * false for bad input, and then `options` is incomplete. It may be called again, to read the file
 * afresh.
 */
bool command_line_parse(struct options *options, const struct invocation *invocation,
                        struct diagnostics *diagnostics);

void command_line_print_help(FILE *stream);
