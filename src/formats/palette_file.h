/* Users' palettes: GIMP, JASC, Fractint, hex lists and raw dumps, told apart by content. */
#pragma once

#include "vga/palette.h"

/* Logs the file, the line and the cause, and returns false, if it cannot be used. */
bool palette_file_load(const char *path, struct palette *palette);

/* The same for a file's contents; `name` is for messages. */
bool palette_file_parse(const char *name, const uint8_t *bytes, size_t size,
                        struct palette *palette);
