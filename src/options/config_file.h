/* The config file is INI, with the long options as keys and sections for scenes and times. */
#pragma once

#include <stdio.h>

#include "options/config_syntax.h"
#include "options/plan.h"

enum { CONFIG_MAX_BYTES = 1 << 20 };

/*
 * Applies the file on top of `options`, and adds its [when] sections to `plan`.
 * At the first fault it returns false, with the file, the
 * line and the cause in diagnostics->error. The lines before the fault have been applied by then.
 */
bool config_file_load(struct options *options, struct plan *plan, const char *path, bool must_exist,
                      struct diagnostics *diagnostics);

/* Applies a file that is already open. Relative names in it start from the folder of `path`. */
bool config_file_read(struct options *options, struct plan *plan, FILE *file, const char *path,
                      struct diagnostics *diagnostics);

/* The line's strings stay valid until the scan ends. Returning false ends it. */
typedef bool config_line_handler(void *context, const struct config_line *line);

/* Hands over each line that is not empty, with the diagnostics' location set to "PATH:LINE". */
bool config_file_scan(FILE *file, const char *path, config_line_handler *handle, void *context,
                      struct diagnostics *diagnostics);
