/*
 * A line is `[section]`, `key = value` or `key: value`. A comment starts at a # or ; that begins
 * the line or follows a blank, so "C#" needs no quotes.
 *
 * A value counts as quoted only if its closing quote is followed by the end of the line or by a
 * comment. Any other quote is an ordinary character, as in `text = "Open" daily`. Inside quotes, a
 * backslash before the same kind of quote is dropped. Every other backslash stays, because the sign
 * gives \n its meaning, as it does for the command line.
 */
#include "options/config_syntax.h"

#include <ctype.h>
#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

static char *skip_space(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    return text;
}

static char *trim(char *text)
{
    char *end = text + strlen(text);

    while (end > text && isspace((unsigned char)end[-1]))
        *--end = '\0';
    return skip_space(text);
}

static bool is_comment_mark(char character)
{
    return character == '#' || character == ';';
}

/* Ends `text` before the first comment that follows a blank. Returns that comment, or NULL. */
static const char *cut_comment(char *text)
{
    for (; *text; text++) {
        if (isblank((unsigned char)text[0]) && is_comment_mark(text[1])) {
            *text = '\0';
            return text + 1;
        }
    }
    return NULL;
}

static bool can_close_value(char *quote)
{
    char next = *skip_space(quote + 1);

    return next == '\0' || is_comment_mark(next);
}

/* Returns NULL if the value is not quoted. */
static char *find_closing_quote(char *value)
{
    char quote = value[0];

    if (quote != '"' && quote != '\'')
        return NULL;

    char *unescaped = strchr(value + 1, quote);
    while (unescaped && unescaped[-1] == '\\')
        unescaped = strchr(unescaped + 1, quote);
    if (unescaped && can_close_value(unescaped))
        return unescaped;

    /* Escapes are optional: 'Joe's' has a bare quote inside, and "C:\" ends in a backslash. */
    char *any = strchr(value + 1, quote);
    while (any && !can_close_value(any))
        any = strchr(any + 1, quote);
    return any;
}

static void remove_escapes(char *text, char quote)
{
    char *to = text;

    for (const char *from = text; *from; from++) {
        if (from[0] != '\\' || from[1] != quote)
            *to++ = *from;
    }
    *to = '\0';
}

static struct config_line split_section(char *text)
{
    char *bracket = strchr(text, ']');

    if (!bracket)
        return (struct config_line){.kind = CONFIG_LINE_INVALID};
    *bracket = '\0';
    return (struct config_line){.kind = CONFIG_LINE_SECTION, .name = trim(text + 1)};
}

static struct config_line split_setting(char *text)
{
    char *separator = strpbrk(text, "=:");

    if (!separator)
        return (struct config_line){.kind = CONFIG_LINE_INVALID};
    *separator = '\0';
    if (cut_comment(text)) /* Then the separator was part of a comment. */
        return (struct config_line){.kind = CONFIG_LINE_INVALID};

    struct config_line line = {.kind = CONFIG_LINE_SETTING, .name = trim(text)};
    char *value = skip_space(separator + 1);
    char *closing_quote = find_closing_quote(value);

    if (closing_quote) {
        *closing_quote = '\0';
        remove_escapes(value + 1, value[0]);
        line.value = value + 1;
    } else {
        line.cut_comment = cut_comment(separator + 1);
        line.value = trim(separator + 1);
    }
    return line;
}

struct config_line config_split_line(char *text)
{
    /* Files that have been joined with cat can have a byte order mark on any line. */
    text = trim(text);
    while (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text = skip_space(text + strlen(BYTE_ORDER_MARK));

    if (*text == '\0' || is_comment_mark(*text))
        return (struct config_line){.kind = CONFIG_LINE_EMPTY};
    return *text == '[' ? split_section(text) : split_setting(text);
}

static bool needs_quotes(const char *value)
{
    size_t length = strlen(value);

    return length == 0 || strpbrk(value, "#;\"'\n\r") || isspace((unsigned char)value[0]) ||
           isspace((unsigned char)value[length - 1]);
}

/* `quote` is the kind of quote that encloses the value, or NUL. */
static void print_escaped(FILE *stream, const char *value, char quote)
{
    for (; *value; value++) {
        /* Backslashes pair up before an n, so those before a line break's \n are doubled. */
        bool leads_to_break = value[strspn(value, "\\\r")] == '\n';

        if (*value == '\r') /* The sign ignores it, and it would end a line of the file. */
            continue;
        if (leads_to_break || *value == quote)
            putc('\\', stream);
        putc(*value == '\n' ? 'n' : *value, stream);
    }
}

void config_print_value(FILE *stream, const char *value)
{
    print_escaped(stream, value, '\0');
}

void config_print_setting(FILE *stream, const char *name, const char *value)
{
    if (!needs_quotes(value)) {
        fprintf(stream, "%s = %s\n", name, value);
        return;
    }

    /* The other kind of quote spares the escapes, which a final backslash could make ambiguous. */
    char quote = strchr(value, '"') && !strchr(value, '\'') ? '\'' : '"';
    fprintf(stream, "%s = %c", name, quote);
    print_escaped(stream, value, quote);
    fprintf(stream, "%c\n", quote);
}
