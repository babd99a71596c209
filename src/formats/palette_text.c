/*
 * The first line that is not blank or a comment decides the format:
 *
 *   GIMP Palette    then "Name:", "Columns:" or "Channels:" lines, and decimal rows
 *   JASC-PAL        then a version, a count, and that many decimal rows
 *   255 128 0       Fractint: decimal rows alone
 *   ff8000          a hex list, with or without # or 0x
 *
 * Anything may follow a row's colour: a name, an alpha value, or prose.
 */
#include "formats/palette_text.h"

#include <stdlib.h>
#include <string.h>

#include "base/log.h"

#define BLANKS " \t"
#define LINE_ENDS "\r\n"
#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"
#define WORD_ENDS BLANKS LINE_ENDS ",;"

enum { QUOTE_MAX = 40 };

enum format { FORMAT_UNKNOWN, FORMAT_GIMP, FORMAT_JASC, FORMAT_FRACTINT, FORMAT_HEX };

struct reader {
    const char *name;
    const char *line; /* from its first character that is not blank; ends at CR, LF or NUL */
    const char *rest;
    int line_number;
    enum format format;
};

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, BLANKS);
}

static bool ends_or_is_one_of(const char *text, const char *characters)
{
    return strchr(characters, *text) != NULL;
}

static bool starts_with(const char *text, const char *word)
{
    return strncasecmp(text, word, strlen(word)) == 0;
}

/* "#ff800" and "#ff80o0" are mistyped colours, which must not vanish as comments. */
static bool is_meant_as_hex(const char *word)
{
    size_t length = strcspn(word, WORD_ENDS);

    return (length >= 3 && strspn(word, HEX_DIGITS) == length) ||
           (length == 6 && strcspn(word, DIGITS) < length);
}

static bool is_comment(const char *line, enum format format)
{
    bool may_be_hex = format == FORMAT_UNKNOWN || format == FORMAT_HEX;

    if (*line == '#')
        return !may_be_hex || !is_meant_as_hex(line + 1);
    return *line == ';' || starts_with(line, "//");
}

/* Moves to the next line that says something. */
static bool next_line(struct reader *reader)
{
    while (*reader->rest) {
        const char *end = reader->rest + strcspn(reader->rest, LINE_ENDS);

        reader->line = skip_blanks(reader->rest);
        reader->rest = end + (starts_with(end, "\r\n") ? 2 : *end != '\0');
        reader->line_number++;
        if (reader->line != end && !is_comment(reader->line, reader->format))
            return true;
    }
    return false;
}

static bool reject_line(const struct reader *reader, const char *cause)
{
    int length = min_int((int)strcspn(reader->line, LINE_ENDS), QUOTE_MAX);

    return log_error("%s:%d: %s: \"%.*s\"", reader->name, reader->line_number, cause, length,
                     reader->line);
}

/* Always decimal, since GIMP files have leading zeros. Moves `text` to the next word. */
static bool scan_number(const char **text, unsigned long *number)
{
    size_t length = strspn(*text, DIGITS);

    if (!length || !ends_or_is_one_of(*text + length, BLANKS LINE_ENDS "#;/"))
        return false;
    *number = strtoul(*text, NULL, 10);
    *text = skip_blanks(*text + length);
    return true;
}

/* These two return what is wrong with a row, or NULL. */
static const char *scan_decimal_row(const char *text, struct colour *colour)
{
    unsigned long red, green, blue;

    if (!scan_number(&text, &red) || !scan_number(&text, &green) || !scan_number(&text, &blue))
        return "expected three whole numbers from 0 to 255, with spaces between";
    if ((red | green | blue) > UINT8_MAX)
        return "a value is above 255";
    *colour = (struct colour){(uint8_t)red, (uint8_t)green, (uint8_t)blue};
    return NULL;
}

static const char *skip_hex_prefix(const char *text)
{
    return text + (starts_with(text, "0x") ? 2 : *text == '#');
}

static const char *scan_hex_row(const char *text, struct colour *colour)
{
    const char *digits = skip_hex_prefix(text);
    size_t length = strspn(digits, HEX_DIGITS);
    const char *next = skip_hex_prefix(digits + length + strspn(digits + length, BLANKS ",;"));

    if (length == 8)
        return "eight digits could be RRGGBBAA or AARRGGBB; leave the alpha out";
    if (length != 6 || !ends_or_is_one_of(digits + length, WORD_ENDS))
        return "expected six hex digits, as in ff8000";
    if (strspn(next, HEX_DIGITS) == 6 && ends_or_is_one_of(next + 6, WORD_ENDS))
        return "give each colour a line of its own";

    unsigned long value = strtoul(digits, NULL, 16);
    *colour = (struct colour){(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value};
    return NULL;
}

/* By the first word alone, so that a faulty first row is told what its format expects. */
static enum format format_of(const char *line)
{
    size_t length = strcspn(line, WORD_ENDS);

    if (starts_with(line, "GIMP") && starts_with(skip_blanks(line + length), "Palette"))
        return FORMAT_GIMP;
    if (starts_with(line, "JASC-PAL"))
        return FORMAT_JASC;
    if (length && length <= 4 && strspn(line, "-." DIGITS) == length)
        return FORMAT_FRACTINT;
    if (skip_hex_prefix(line) != line || is_meant_as_hex(line))
        return FORMAT_HEX;
    return FORMAT_UNKNOWN;
}

bool palette_text_recognise(const char *text)
{
    struct reader reader = {.rest = text};
    struct colour colour;

    while (next_line(&reader))
        if (!scan_decimal_row(reader.line, &colour) || !scan_hex_row(reader.line, &colour))
            return true;
    return false;
}

static bool is_gimp_attribute(const char *line)
{
    return starts_with(line, "Name") || starts_with(line, "Columns") ||
           starts_with(line, "Channels");
}

static bool read_row(const struct reader *reader, struct colour_list *list)
{
    if (reader->format == FORMAT_GIMP && is_gimp_attribute(reader->line))
        return true;

    struct colour *colour = &list->colours[list->count];
    const char *fault = reader->format == FORMAT_HEX ? scan_hex_row(reader->line, colour)
                                                     : scan_decimal_row(reader->line, colour);
    if (fault)
        return reject_line(reader, fault);
    list->count++;
    return true;
}

static bool read_rows(struct reader *reader, struct colour_list *list)
{
    while (next_line(reader))
        if (!read_row(reader, list))
            return false;
    return true;
}

static bool read_lone_number(struct reader *reader, const char *expectation, unsigned long *number)
{
    if (!next_line(reader))
        return log_error("%s:%d: the file ends early; %s", reader->name, reader->line_number,
                         expectation);

    const char *text = reader->line;
    if (!scan_number(&text, number) || !ends_or_is_one_of(text, LINE_ENDS "#;/"))
        return reject_line(reader, expectation);
    return true;
}

static bool read_jasc(struct reader *reader, struct colour_list *list)
{
    unsigned long version = 0, count = 0;

    if (!read_lone_number(reader, "expected the version, 0100", &version) ||
        !read_lone_number(reader, "expected the number of colours", &count))
        return false;

    int count_line = reader->line_number;
    if (!read_rows(reader, list))
        return false;
    if (list->count != count)
        return log_error("%s:%d: the count says %lu colours, but the file has %zu", reader->name,
                         count_line, count, list->count);
    return true;
}

bool palette_text_parse(const char *name, const char *text, struct colour_list *list)
{
    struct reader reader = {.name = name, .rest = text};

    if (!next_line(&reader))
        return true;

    reader.format = format_of(reader.line);
    switch (reader.format) {
    case FORMAT_GIMP:
        return read_rows(&reader, list);
    case FORMAT_JASC:
        return read_jasc(&reader, list);
    case FORMAT_FRACTINT:
    case FORMAT_HEX:
        return read_row(&reader, list) && read_rows(&reader, list);
    default:
        return reject_line(&reader, "not a GIMP, JASC, Fractint or hex palette");
    }
}
