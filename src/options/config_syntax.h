/* Splits one line of a config file into its parts. It knows nothing of what the keys mean. */
#pragma once

#include <stdio.h>

#include "base/base.h"

/* The strings point into the text that was split. */
struct config_line {
    enum config_line_kind {
        CONFIG_LINE_EMPTY,   /* Blank, or only a comment. */
        CONFIG_LINE_SECTION, /* [name] */
        CONFIG_LINE_SETTING, /* name = value */
        CONFIG_LINE_INVALID,
    } kind;
    const char *name;
    const char *value; /* Without its quotes and escapes. */

    /*
     * The comment that ended an unquoted value, starting at its # or ;, or else NULL. The user may
     * have meant it as part of the value.
     */
    const char *cut_comment;
};

/* `text` is one line without its line break, and is changed in place. */
struct config_line config_split_line(char *text);

/* Prints a line that splits into `name` and `value` again, with quotes only if it needs them. */
void config_print_setting(FILE *stream, const char *name, const char *value);
