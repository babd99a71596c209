/* Which files a client may name if it is neither root nor our own user. */
#pragma once

#include <stdbool.h>

/*
 * Returns true if everybody may read the file and only root can replace it. Opening it for a client
 * then shows the client nothing new, now or later. The path must be absolute and free of symbolic
 * links.
 */
bool is_public_file(const char *path);
