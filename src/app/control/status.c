#include "app/control/status.h"

#include <limits.h>

#include "base/log.h"

/* Returns the length of the valid UTF-8 sequence that starts here, or 0. */
static int sequence_length(const unsigned char *bytes)
{
    int first = bytes[0];
    int length = 1 + (first >= 0xc2) + (first >= 0xe0) + (first >= 0xf0);
    /* These bounds on the second byte exclude overlong forms, surrogates and more than U+10FFFF. */
    int low = first == 0xe0 ? 0xa0 : (first == 0xf0 ? 0x90 : 0x80);
    int high = first == 0xed ? 0x9f : (first == 0xf4 ? 0x8f : 0xbf);

    if (length == 1)
        return first < 0x80;
    if (first > 0xf4 || bytes[1] < low || bytes[1] > high)
        return 0;
    for (int index = 2; index < length; index++) {
        if ((bytes[index] & 0xc0) != 0x80)
            return 0;
    }
    return length;
}

/* JSON must be UTF-8, and a file name need not be. `text` has no control characters. */
static void print_json_string(const char *text, FILE *output)
{
    putc('"', output);
    while (*text) {
        int length = sequence_length((const unsigned char *)text);

        if (*text == '"' || *text == '\\')
            putc('\\', output);
        fprintf(output, "%.*s", max_int(length, 1), length ? text : "?");
        text += max_int(length, 1);
    }
    putc('"', output);
}

static void print_value(const struct status_field *field, bool as_json, FILE *output)
{
    static const char *const switch_words[2][2] = {{"no", "yes"}, {"false", "true"}};
    char text[PATH_MAX];

    switch (field->kind) {
    case STATUS_NUMBER:
        fprintf(output, "%lld", field->number);
        break;
    case STATUS_SWITCH:
        fputs(switch_words[as_json][field->number != 0], output);
        break;
    case STATUS_TEXT:
        snprintf(text, sizeof text, "%s", field->text);
        make_printable(text);
        if (as_json)
            print_json_string(text, output);
        else
            fputs(text, output);
        break;
    }
}

void status_print(const struct status_field *fields, size_t count, bool as_json, FILE *output)
{
    for (size_t index = 0; index < count; index++) {
        if (as_json)
            fprintf(output, "%s\"%s\": ", index ? ", " : "{", fields[index].name);
        else
            fprintf(output, "%s%s=", index ? "\n" : "", fields[index].name);
        print_value(&fields[index], as_json, output);
    }
    fputs(as_json ? "}\n" : "\n", output);
}
