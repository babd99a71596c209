/*
 * The text is transcribed into ASCII, one byte for each character, so that regular expressions can
 * describe the numbers. Times, dates and amounts are struck out first, since they look much alike.
 */
#include "sign/text/phone_number.h"

#include <ctype.h>
#include <regex.h>
#include <string.h>

#define DAY_OR_MONTH "[0-9]{1,2}"
#define YEAR "[0-9]{4}"
#define RECENT_YEAR "(19|20)[0-9]{2}"
#define GROUP "([0-9]+|\\(\\+?[0-9]+\\))"

/* The patterns for times, amounts and dates must match a whole run of digits and punctuation. */
static const char OTHER_FIGURE[] =
    "^(.*:[0-9].*"
    "|[0-9]{1,3}(,[0-9]{1,3})+"
    "|" DAY_OR_MONTH "[-./]" DAY_OR_MONTH "[-./]" YEAR "|" YEAR "[-./]" DAY_OR_MONTH
    "[-./]" DAY_OR_MONTH "|" RECENT_YEAR "[-/]" RECENT_YEAR ")[.,:]*$";

/* A dash with spaces around it usually marks a range, but it may also follow an area code. */
static const char DIGIT_GROUPS[] = "[+*]?(0[0-9]{1,4} [-/] )?" GROUP "([- ./]?" GROUP ")*";

enum {
    PREFIXED_DIGITS_MIN = 4, /* A short code such as *2700 has only four digits. */
    LOCAL_DIGITS_MIN = 7,
    NATIONAL_DIGITS_MIN = 9,
    DIGITS_MAX = 15, /* The standard E.164 allows no more. */
};

static char transcribe(uint32_t character)
{
    int digit = unicode_digit_value(character);

    if (digit >= 0)
        return (char)('0' + digit);
    if (unicode_is_space(character))
        return ' ';
    if (unicode_is_between(character, 0x2010, 0x2015) || character == L'−' ||
        character == L'\u05be')
        return '-';
    return character < 0x80 ? (char)character : '?';
}

static void strike_out_other_figures(char *ascii, const regex_t *other_figure)
{
    while (*(ascii += strcspn(ascii, "0123456789"))) {
        size_t length = strspn(ascii, "0123456789-./:,");
        char figure[TEXT_LENGTH_MAX + 1] = {0};

        memcpy(figure, ascii, length);
        if (regexec(other_figure, figure, 0, NULL, 0) == 0)
            memset(ascii, '?', length);
        ascii += length;
    }
}

/* Short groups alone are more likely a list of sizes or hours, unless a trunk prefix leads them. */
static bool is_phone_number(const char *groups, int length)
{
    char first = groups[groups[0] == '('];
    int digits = 0, longest_group = 0;

    for (int i = 0, group = 0; i < length; i++) {
        group = isdigit(groups[i]) ? group + 1 : 0;
        digits += group > 0;
        longest_group = max_int(longest_group, group);
    }
    if (first == '+' || first == '*')
        return digits >= PREFIXED_DIGITS_MIN;
    if (longest_group > 2)
        return digits >= LOCAL_DIGITS_MIN;
    return first == '0' && digits >= NATIONAL_DIGITS_MIN && digits <= DIGITS_MAX;
}

static void flag_numbers(const char *ascii, const regex_t *digit_groups, bool *in_number)
{
    for (regmatch_t match; regexec(digit_groups, ascii, 1, &match, 0) == 0;) {
        if (is_phone_number(ascii + match.rm_so, (int)(match.rm_eo - match.rm_so)))
            for (regoff_t i = match.rm_so; i < match.rm_eo; i++)
                in_number[i] = true;
        ascii += match.rm_eo;
        in_number += match.rm_eo;
    }
}

void phone_numbers_find(const struct text *text, bool in_number[TEXT_LENGTH_MAX])
{
    char ascii[TEXT_LENGTH_MAX + 1] = {0};
    regex_t other_figure, digit_groups;

    for (int i = 0; i < text->length; i++) {
        ascii[i] = transcribe(text->characters[i]);
        in_number[i] = false;
    }
    if (!strpbrk(ascii, "0123456789") || regcomp(&other_figure, OTHER_FIGURE, REG_EXTENDED))
        return;
    strike_out_other_figures(ascii, &other_figure);
    regfree(&other_figure);

    if (regcomp(&digit_groups, DIGIT_GROUPS, REG_EXTENDED))
        return;
    flag_numbers(ascii, &digit_groups, in_number);
    regfree(&digit_groups);
}
