/* UTF-8 text as glyphs along one endless line, with the places where it may or must break. */
#pragma once

#include "sign/font.h"

enum { PHRASE_MAX = 160 }; /* characters */

enum letter_kind { LETTER_PLAIN, LETTER_ACCENT, LETTER_SPACE, LETTER_NEWLINE };

struct letter {
    enum letter_kind kind;
    struct glyph glyph;
    float x, y; /* of the glyph's origin, in ems */
};

struct phrase {
    int count;
    struct letter letters[PHRASE_MAX];
};

enum digits { DIGITS_NATURAL, DIGITS_EQUALLY_WIDE };

/* Logs the cause, calling the text `what`, and returns false if it cannot be drawn as written. */
bool phrase_set(struct phrase *phrase, struct typeface *font, const char *what, const char *text,
                enum digits digits);
