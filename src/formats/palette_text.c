/*
 * The first line that is not blank or a comment decides the format:
 *
 *   GIMP Palette    then "Name:", "Columns:" or "Channels:" lines, and decimal rows
 *   GIMP Gradient   then a "Name:" line, a count, and that many segments
 *   JASC-PAL        then a version, a count, and that many decimal rows
 *   255 128 0       Fractint: decimal rows alone
 *   ff8000          a hex list, with or without # or 0x, in lines or with commas between
 *   ffff8000        the same with alpha, which Paint.NET puts first and CSS last
 *
 * Anything may follow a row's colour: a name, an alpha value, or prose.
 */
#include "formats/palette_text.h"

#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "formats/gimp_gradient.h"

#define BLANKS " \t"
#define LINE_ENDS "\r\n"
#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"
#define WORD_ENDS BLANKS LINE_ENDS ",;"

enum {
    QUOTE_MAX = 40,       /* A message repeats this many bytes of a faulty line. */
    PAINT_NET_SLOTS = 96, /* Paint.NET always saves this many colours, and pads with white. */
    SEGMENT_NUMBERS = 13, /* Newer GIMPs add two more, which do not affect the stored colours. */
};

enum format {
    FORMAT_UNKNOWN,
    FORMAT_GIMP,
    FORMAT_GIMP_GRADIENT,
    FORMAT_JASC,
    FORMAT_FRACTINT,
    FORMAT_HEX,
};

/* A hex colour of eight digits has an alpha at one end, which is ignored. */
enum alpha_place { ALPHA_UNKNOWN, ALPHA_FIRST, ALPHA_LAST };

struct palette_reader {
    const char *name; /* Messages call the file by this name. */
    const char *line; /* The current line starts after its indent, and ends at CR, LF or NUL. */
    const char *rest; /* The text after the current line starts here. */
    int line_number;
    enum format format;
    enum alpha_place alpha_place;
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
static bool looks_like_hex(const char *word)
{
    size_t length = strcspn(word, WORD_ENDS);

    return (length >= 3 && strspn(word, HEX_DIGITS) == length) ||
           (length == 6 && strcspn(word, DIGITS) < length);
}

static bool is_comment(const char *line, enum format format)
{
    bool may_be_hex = format == FORMAT_UNKNOWN || format == FORMAT_HEX;

    if (*line == '#')
        return !may_be_hex || !looks_like_hex(line + 1);
    return *line == ';' || starts_with(line, "//");
}

/* Moves to the next line that is neither blank nor a comment. Returns false at the end. */
static bool next_line(struct palette_reader *reader)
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

static bool report_line(const struct palette_reader *reader, const char *cause)
{
    int length = min_int((int)strcspn(reader->line, LINE_ENDS), QUOTE_MAX);

    return log_error("%s:%d: %s: \"%.*s\"", reader->name, reader->line_number, cause, length,
                     reader->line);
}

/* Numbers are decimal even with the leading zeros of GIMP files. Moves `text` to the next word. */
static bool scan_number(const char **text, unsigned long *number)
{
    size_t length = strspn(*text, DIGITS);

    if (!length || !ends_or_is_one_of(*text + length, BLANKS LINE_ENDS "#;/"))
        return false;
    *number = strtoul(*text, NULL, 10);
    *text = skip_blanks(*text + length);
    return true;
}

/* Returns what is wrong with the row, or NULL, as scan_hex_row() does. */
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

/* Finds the colour after the next comma, even a mistyped one. Returns NULL for a name or number. */
static const char *find_next_hex(const char *text)
{
    const char *comma = skip_blanks(text + strcspn(text, WORD_ENDS));

    if (*comma != ',')
        return NULL;

    const char *next = skip_blanks(comma + 1), *digits = skip_hex_prefix(next);
    return strcspn(digits, WORD_ENDS) >= 5 && looks_like_hex(digits) ? next : NULL;
}

static const char *scan_hex_row(const char *text, enum alpha_place alpha_place,
                                struct colour *colour)
{
    const char *digits = skip_hex_prefix(text);
    size_t length = strspn(digits, HEX_DIGITS);
    const char *next = skip_hex_prefix(digits + length + strspn(digits + length, BLANKS ",;"));

    if (length == 8 && alpha_place == ALPHA_UNKNOWN)
        return "eight digits could be RRGGBBAA or AARRGGBB; leave the alpha out";
    if ((length != 6 && length != 8) || !ends_or_is_one_of(digits + length, WORD_ENDS))
        return "expected six hex digits, as in ff8000";
    if (strspn(next, HEX_DIGITS) == length && ends_or_is_one_of(next + length, WORD_ENDS) &&
        !find_next_hex(text))
        return "put a comma or a line break between the colours";

    unsigned long value = strtoul(digits, NULL, 16);
    if (length == 8 && alpha_place == ALPHA_LAST)
        value >>= 8;
    *colour = (struct colour){(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value};
    return NULL;
}

/* Paint.NET names itself in a comment. In other files, the alpha is the end that is always ff. */
static enum alpha_place find_alpha_place(const char *text)
{
    struct palette_reader reader = {.rest = text};
    bool first_is_opaque = true, last_is_opaque = true;

    if (strcasestr(text, "paint.net"))
        return ALPHA_FIRST;
    while (next_line(&reader)) {
        const char *digits = skip_hex_prefix(reader.line);

        if (strspn(digits, HEX_DIGITS) == 8) {
            first_is_opaque &= starts_with(digits, "ff");
            last_is_opaque &= starts_with(digits + 6, "ff");
        }
    }
    if (first_is_opaque == last_is_opaque)
        return ALPHA_UNKNOWN;
    return first_is_opaque ? ALPHA_FIRST : ALPHA_LAST;
}

/* Only the first word counts, so that a faulty first row gets its own format's message. */
static enum format format_of(const char *line)
{
    size_t length = strcspn(line, WORD_ENDS);

    if (starts_with(line, "GIMP") && starts_with(skip_blanks(line + length), "Palette"))
        return FORMAT_GIMP;
    if (starts_with(line, "GIMP") && starts_with(skip_blanks(line + length), "Gradient"))
        return FORMAT_GIMP_GRADIENT;
    if (starts_with(line, "JASC-PAL"))
        return FORMAT_JASC;
    if (length && length <= 4 && strspn(line, "-." DIGITS) == length)
        return FORMAT_FRACTINT;
    if (skip_hex_prefix(line) != line || looks_like_hex(line))
        return FORMAT_HEX;
    return FORMAT_UNKNOWN;
}

bool palette_text_recognise(const char *text)
{
    struct palette_reader reader = {.rest = text};
    struct colour colour;

    while (next_line(&reader))
        if (!scan_decimal_row(reader.line, &colour) ||
            !scan_hex_row(reader.line, ALPHA_FIRST, &colour))
            return true;
    return false;
}

static bool is_gimp_attribute(const char *line)
{
    return starts_with(line, "Name") || starts_with(line, "Columns") ||
           starts_with(line, "Channels");
}

static bool read_row(const struct palette_reader *reader, struct colour_list *list)
{
    if (reader->format == FORMAT_GIMP && is_gimp_attribute(reader->line))
        return true;

    bool is_hex = reader->format == FORMAT_HEX;
    for (const char *text = reader->line; text; text = is_hex ? find_next_hex(text) : NULL) {
        struct colour colour;
        const char *fault = is_hex ? scan_hex_row(text, reader->alpha_place, &colour)
                                   : scan_decimal_row(text, &colour);

        if (fault)
            return report_line(reader, fault);
        colour_list_add(list, colour);
    }
    return true;
}

static bool read_rows(struct palette_reader *reader, struct colour_list *list)
{
    while (next_line(reader))
        if (!read_row(reader, list))
            return false;
    return true;
}

static bool read_lone_number(struct palette_reader *reader, const char *expectation,
                             unsigned long *number)
{
    if (!next_line(reader))
        return log_error("%s:%d: the file ends early; %s", reader->name, reader->line_number,
                         expectation);

    const char *text = reader->line;
    if (!scan_number(&text, number) || !ends_or_is_one_of(text, LINE_ENDS "#;/"))
        return report_line(reader, expectation);
    return true;
}

static bool read_jasc(struct palette_reader *reader, struct colour_list *list)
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

static bool read_hex_list(struct palette_reader *reader, const char *text, struct colour_list *list)
{
    bool has_alpha = strspn(reader->line, HEX_DIGITS) == 8;

    reader->alpha_place = find_alpha_place(text);
    if (!read_row(reader, list) || !read_rows(reader, list))
        return false;

    /* One white stays, since it may be the palette's own last colour. */
    size_t whites = colour_list_trailing(list, (struct colour){UINT8_MAX, UINT8_MAX, UINT8_MAX});
    if (has_alpha && list->count == PAINT_NET_SLOTS && whites > 1)
        list->count -= whites - 1;
    return true;
}

static bool is_in_range(float value, float low, float high)
{
    return value >= low && value <= high;
}

/* Returns what is wrong with the row, or NULL. */
static const char *scan_segment(const char *text, struct gradient_segment *segment)
{
    float numbers[SEGMENT_NUMBERS];

    for (int i = 0; i < SEGMENT_NUMBERS; i++) {
        size_t length = strcspn(text, BLANKS LINE_ENDS "#;");
        char *end = NULL;

        numbers[i] = length ? strtof(text, &end) : 0;
        if (end != text + length || !isfinite(numbers[i]))
            return "expected a segment of 13 numbers such as 0.5, with spaces between";
        text = skip_blanks(end);
    }
    if (!is_in_range(numbers[0], 0, numbers[2]) || numbers[2] > 1)
        return "a segment must run from left to right, between 0 and 1";
    if (!is_in_range(numbers[11], 0, CURVE_STEP) ||
        !is_in_range(numbers[12], 0, BLEND_HUE_DECREASING))
        return "this segment has an unknown kind of blending";

    *segment = (struct gradient_segment){
        .left = numbers[0],
        .middle = numbers[1],
        .right = numbers[2],
        .left_colour = {numbers[3], numbers[4], numbers[5]},
        .left_alpha = numbers[6],
        .right_colour = {numbers[7], numbers[8], numbers[9]},
        .right_alpha = numbers[10],
        .curve = (enum gradient_curve)numbers[11],
        .blend = (enum gradient_blend)numbers[12],
    };
    return NULL;
}

/* Samples the gradient at 256 evenly spaced positions. */
static bool read_gradient(struct palette_reader *reader, struct colour_list *list)
{
    struct palette_reader ahead = *reader;
    unsigned long count = 0, found = 0;

    if (next_line(&ahead) && is_gimp_attribute(ahead.line))
        *reader = ahead;
    if (!read_lone_number(reader, "expected the number of segments", &count))
        return false;

    int count_line = reader->line_number;
    while (next_line(reader)) {
        struct gradient_segment segment;
        const char *fault = scan_segment(reader->line, &segment);

        if (fault)
            return report_line(reader, fault);
        found++;
        while (list->count < PALETTE_SIZE) {
            float position = (float)list->count / (PALETTE_SIZE - 1);

            if (position > segment.right && found < count)
                break;
            colour_list_add_rgb(list, gradient_segment_colour(&segment, position));
        }
    }
    if (found != count)
        return log_error("%s:%d: the count says %lu segments, but the file has %lu", reader->name,
                         count_line, count, found);
    list->may_be_padded = false;
    return true;
}

bool palette_text_parse(const char *name, const char *text, struct colour_list *list)
{
    struct palette_reader reader = {.name = name, .rest = text};

    if (!next_line(&reader))
        return true;

    reader.format = format_of(reader.line);
    switch (reader.format) {
    case FORMAT_GIMP:
        return read_rows(&reader, list);
    case FORMAT_JASC:
        return read_jasc(&reader, list);
    case FORMAT_GIMP_GRADIENT:
        return read_gradient(&reader, list);
    case FORMAT_FRACTINT:
        return read_row(&reader, list) && read_rows(&reader, list);
    case FORMAT_HEX:
        return read_hex_list(&reader, text, list);
    default:
        return report_line(&reader, "not a GIMP, JASC, Fractint, Paint.NET or hex palette");
    }
}
