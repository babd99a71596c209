/* A file that is written beside its target and replaces it only when whole. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

struct atomic_file {
    FILE *stream;
    char target[PATH_MAX];
    char path[PATH_MAX];
};

/* On failure these leave the cause in errno. The stream stays the draft's. */
FILE *atomic_file_open(struct atomic_file *draft, const char *target);
bool atomic_file_commit(struct atomic_file *draft);

/* Does nothing to a draft that is all zero or committed. */
void atomic_file_discard(struct atomic_file *draft);
