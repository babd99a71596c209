/* Looks up names as people type them: in any letter case, with _ for -. */
#pragma once

#include "base/base.h"

/* An alias is a second name for a row, which is accepted but never listed. */
struct name_alias {
    const char *alias, *name;
};

/* The rows are names, or structs that begin with one. */
struct name_table {
    const void *rows;
    int count;
    size_t row_size;
    const struct name_alias *aliases; /* Aliases are optional, and end with a row of NULLs. */
};

#define NAME_TABLE(rows, count) ((struct name_table){rows, (int)(count), sizeof((rows)[0]), NULL})

const char *name_at(struct name_table names, int index);

/* Returns the index of `name`, or -1. */
int name_find(struct name_table names, const char *name);

/*
 * Returns the name that was most likely meant, for a "did you mean" message, or NULL if none is
 * close. A name is close if at most a third of it is mistyped, or if one begins a word of the
 * other.
 */
const char *name_nearest(struct name_table names, const char *name);

/* Appends to a list such as "a, b, c", as far as there is room. */
void name_list_append(char *list, size_t size, const char *name);

enum { NAME_CHOICES_SIZE = 512 };

/* Writes the end of a message about an unknown name: "(nearest: b); choose from a, b, c". */
void name_describe_choices(struct name_table names, const char *unknown,
                           char text[NAME_CHOICES_SIZE]);
