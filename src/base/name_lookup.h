/* Looks up names as people type them: in any letter case, with _ for -. */
#pragma once

#include "base/base.h"

/* An array of names, or of structs that begin with one. */
struct name_table {
    const void *rows;
    int count;
    size_t row_size;
};

#define NAME_TABLE(rows, count) ((struct name_table){rows, (int)(count), sizeof((rows)[0])})

const char *name_at(struct name_table names, int index);

/* Returns the index of `name`, or -1. */
int name_find(struct name_table names, const char *name);

/* The name that was most likely meant, for a "did you mean" message. */
const char *name_nearest(struct name_table names, const char *name);

/* Appends to a list such as "a, b, c", as far as there is room. */
void name_list_append(char *list, size_t size, const char *name);

/* As name_find, but logs "WHERE: there is no WHAT 'name'" with the right names. */
int name_find_or_log(struct name_table names, const char *name, const char *where,
                     const char *what);
