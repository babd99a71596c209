#pragma once

#include <stdio.h>

#include "options/options.h"

/* Presets, then the config file, then the arguments. Logs one line and returns false if bad. */
bool command_line_parse(struct options *options, int argc, char **argv);

void command_line_print_help(FILE *stream);
