/* Reads the arguments, and the config file that they name, into their layers of the settings. */
#pragma once

#include <stdio.h>

#include "options/settings.h"

/*
 * Reads settings->invocation, and overwrites the rest of `settings`, which must be zeroed or set
 * up, and all of `diagnostics`. Returns false for bad input, and then the settings are incomplete.
 */
bool command_line_parse(struct settings *settings, struct diagnostics *diagnostics);

void command_line_print_help(FILE *stream);
