/* Splits one line of a config file into its parts. It knows nothing of what the keys mean. */
#pragma once

#include <stdio.h>

#include "base/base.h"

/* The strings point into the text that was split. */
struct config_line {
    enum config_line_kind {
        CONFIG_LINE_EMPTY,   /* The line is blank, or only a comment. */
        CONFIG_LINE_SECTION, /* [name] */
        CONFIG_LINE_SETTING, /* name = value */
        CONFIG_LINE_INVALID,
    } kind;
    int number; /* Whoever reads the file counts its lines, from 1. */
    const char *name;
    const char *value; /* The enclosing quotes and their escapes are gone. */

    /*
     * If a comment ended an unquoted value, this points to its # or ;, and is NULL otherwise. The
     * user may have meant the comment as part of the value.
     */
    const char *cut_comment;
};

/* `text` is one line without its line break, and is changed in place. */
struct config_line config_split_line(char *text);

/*
 * Prints a value with no quotes and no line break, such that setting it shows the same text. A line
 * break becomes \n, and the backslashes just before one are doubled. Escapes that were typed stay.
 */
void config_print_value(FILE *stream, const char *value);

/* Prints a line that splits into `name` and `value` again, with quotes only if it needs them. */
void config_print_setting(FILE *stream, const char *name, const char *value);
