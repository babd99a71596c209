/* Files that a user names: palettes, fonts and logos. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

/*
 * Opens a regular file for reading, and never waits on a pipe or a device. `kind`, such as "font",
 * names it in messages. `size` may be NULL. The caller closes the file. Logs the cause and returns
 * NULL on failure.
 */
FILE *user_file_open(const char *kind, const char *path, off_t *size);

/*
 * Reads such a file whole, so that it may change or vanish afterwards. `size_max` is a whole number
 * of megabytes. The caller frees the result. Logs the cause and returns NULL on failure.
 */
uint8_t *user_file_read(const char *kind, const char *path, size_t size_max, size_t *size);

/* Tells a font file from a font family: a file has a folder or a font's extension. */
bool user_file_is_font_path(const char *name);
