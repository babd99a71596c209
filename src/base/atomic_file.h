/* A file that is written beside its target and replaces it only when whole. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

struct draft {
    FILE *stream;
    char target[PATH_MAX];
    char path[PATH_MAX];
};

/* On failure these leave the cause in errno. The stream stays the draft's. */
FILE *draft_open(struct draft *draft, const char *target);
bool draft_commit(struct draft *draft);

/* Does nothing to a draft that is all zero or committed. */
void draft_discard(struct draft *draft);
