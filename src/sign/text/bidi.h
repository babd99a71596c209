/* Prepares one line of a text for Unicode's bidirectional algorithm, which libraqm then runs. */
#pragma once

#include "sign/text/unicode.h"

/* A telephone number has at least four characters, and gains at most four direction controls. */
enum { BIDI_LINE_LENGTH_MAX = 2 * TEXT_LENGTH_MAX + 8 };

struct bidi_line {
    bool is_right_to_left;
    int length;
    uint32_t characters[BIDI_LINE_LENGTH_MAX];
    int sources[BIDI_LINE_LENGTH_MAX]; /* Each character stands for this index in the text. */
};

bool bidi_has_right_to_left(const struct text *text);

/*
 * Copies the characters from `start` up to `end`, and adds direction controls. A control stands for
 * the next character that is not one, or else for the last.
 */
void bidi_prepare_line(const struct text *text, const bool in_phone_number[TEXT_LENGTH_MAX],
                       int start, int end, struct bidi_line *line);
