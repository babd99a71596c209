/*
 * Replaces a file all at once. The new contents go to a draft that has no name, so a process that
 * fails or is killed while it writes leaves the folder as it was. Committing copies the draft, and
 * so needs room for the contents twice.
 */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

struct atomic_file {
    FILE *stream;          /* The stream writes to the draft, and is NULL while there is none. */
    char target[PATH_MAX]; /* If the path was a symbolic link, the target is where it leads. */
    mode_t permissions;    /* An old file keeps its permissions, and a new one obeys the umask. */
};

/*
 * Returns the stream to write to, which `file` owns. `path` may be a symbolic link, even a dangling
 * one; the link is kept. Returns NULL and sets errno on failure.
 */
FILE *atomic_file_open(struct atomic_file *file, const char *path);

/* Puts the draft in the target's place and closes it. Returns false and sets errno on failure. */
bool atomic_file_commit(struct atomic_file *file);

/* Drops the draft. Does nothing if `file` is all zero or committed. */
void atomic_file_discard(struct atomic_file *file);
