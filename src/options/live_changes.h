/* Reads and changes the settings of a running kmsfire, in the words of the config file. */
#pragma once

#include <stdio.h>

#include "options/options.h"

/*
 * Applies each NAME=VALUE. A parameter belongs to the scene that the assignments choose, in
 * whatever order they come. Afterwards options->given marks what they have set. Returns false at
 * the first that is bad or needs a restart, and then `options` is incomplete: pass a copy.
 */
bool options_assign(struct options *options, const char *const *assignments, int count,
                    struct diagnostics *diagnostics);

/* Prints a config file that gives these settings. */
void options_print(const struct options *options, FILE *stream);
