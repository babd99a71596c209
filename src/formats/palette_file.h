/* Users' palette files, in the formats that docs/customise.md lists, told apart by content. */
#pragma once

#include "vga/palette.h"

/*
 * On failure this logs one line, with the file, the line number and the cause, and leaves `palette`
 * as it was. The file is not needed afterwards.
 */
bool palette_file_load(const char *path, struct palette *palette);

/* Does the same for a file's contents; `name` is for messages. */
bool palette_file_parse(const char *name, const uint8_t *bytes, size_t size,
                        struct palette *palette);
