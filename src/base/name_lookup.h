/* Looks up names as people type them: in any letter case, with _ for -. */
#pragma once

#include "base/base.h"

/* An array of names, or of structs that begin with one. */
struct names {
    const void *rows;
    int count;
    size_t row_size;
};

#define NAMES(rows, count) ((struct names){rows, (int)(count), sizeof((rows)[0])})

const char *names_at(struct names names, int index);

/* The index, or -1. */
int names_find(struct names names, const char *name);
const char *names_nearest(struct names names, const char *name);

/* Appends to a list such as "a, b, c", as far as there is room. */
void names_append(char *list, size_t size, const char *name);

/* As names_find, but logs "WHERE: there is no WHAT 'name'" with the right names. */
int names_choose(struct names names, const char *name, const char *where, const char *what);
