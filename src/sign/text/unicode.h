/* Users' text as Unicode characters, in one form however it was typed or pasted. */
#pragma once

#include <wchar.h>

#include "base/base.h"

enum { TEXT_LENGTH_MAX = 160, TYPED_LENGTH_MAX = 1024 }; /* In characters. */

enum { ZERO_WIDTH_SPACE = 0x200b, ZERO_WIDTH_NON_JOINER = 0x200c, ZERO_WIDTH_JOINER = 0x200d };

struct text {
    int length;
    uint32_t characters[TEXT_LENGTH_MAX];
};

/* Logs the cause, calling the text `what`, and returns false if it is not UTF-8. */
bool unicode_decode(const char *what, const char *utf8, wchar_t typed[TYPED_LENGTH_MAX]);

/*
 * Composes the characters (NFC), drops invisible ones that mean nothing where they stand, and turns
 * every kind of line break, and a backslash with an n, into '\n'. False if the result is too long.
 */
bool unicode_normalise(const wchar_t *typed, struct text *text);

/* Whether it belongs to the character before it, as a combining mark or a joiner does. */
bool unicode_extends_cluster(uint32_t character);

/* Whether it draws nothing, so that a font need not have it. */
bool unicode_is_blank(uint32_t character);

/* Whether its script is Thai, Lao, Khmer or Myanmar, which put no spaces between words. */
bool unicode_is_southeast_asian(uint32_t character);

static inline bool unicode_is_between(uint32_t character, uint32_t first, uint32_t last)
{
    return character >= first && character <= last;
}
