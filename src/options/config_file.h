/* The config file: INI, with the long options as keys and a section for each scene. */
#pragma once

#include <stdio.h>

#include "options/options.h"

enum { CONFIG_MAX_BYTES = 1 << 20 };

/* Both log the file, the line and the cause, and return false, at the first fault. */
bool config_file_load(struct options *options, const char *path, bool must_exist);

/* Relative file names are taken from the folder of `path`. */
bool config_file_read(struct options *options, FILE *file, const char *path);
