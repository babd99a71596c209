/*
 * The algorithm orders the groups of a telephone number like words, which in right-to-left text is
 * backwards. With Arabic digits it does so even inside a left-to-right isolate, so each number is
 * put inside an override.
 *
 * libraqm sees one line at a time. A wrapped line is therefore given the direction of its
 * paragraph, which is the text since the last '\n', and starts with the controls that earlier lines
 * left open.
 */
#include "sign/text/bidi.h"

#include <hb.h>

enum direction { NEUTRAL, LEFT_TO_RIGHT, RIGHT_TO_LEFT };

static enum direction direction_of(uint32_t character)
{
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);

    if (character == BIDI_RLM || character == BIDI_ALM ||
        hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL)
        return RIGHT_TO_LEFT;
    if (character == BIDI_LRM || (script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED))
        return LEFT_TO_RIGHT;
    return NEUTRAL;
}

bool bidi_has_right_to_left(const struct text *text)
{
    for (int i = 0; i < text->length; i++)
        if (direction_of(text->characters[i]) == RIGHT_TO_LEFT)
            return true;
    return false;
}

/*
 * Finds the nearest character with a direction, going from `at` in steps of 1 or -1. The search
 * skips whole isolates, and ends at the edge of its own isolate or paragraph.
 */
static bool meets_right_to_left(const struct text *text, int at, int step)
{
    for (int depth = 0; at >= 0 && at < text->length && text->characters[at] != '\n'; at += step) {
        uint32_t character = text->characters[at];

        depth +=
            step * (unicode_is_between(character, BIDI_LRI, BIDI_FSI) - (character == BIDI_PDI));
        if (depth < 0)
            break;
        if (depth == 0 && direction_of(character) != NEUTRAL)
            return direction_of(character) == RIGHT_TO_LEFT;
    }
    return false;
}

/* The first letter of an isolate may be on another line, so its direction is settled here. */
static uint32_t resolved(const struct text *text, int at)
{
    if (text->characters[at] != BIDI_FSI)
        return text->characters[at];
    return meets_right_to_left(text, at + 1, 1) ? BIDI_RLI : BIDI_LRI;
}

static void append(struct bidi_line *line, uint32_t character, int source)
{
    line->characters[line->length] = character;
    line->sources[line->length++] = source;
}

/* After right-to-left words, marks on both sides keep the number in its place among them. */
static void append_phone_number(struct bidi_line *line, const struct text *text, int start, int end,
                                bool follows_right_to_left)
{
    if (follows_right_to_left)
        append(line, BIDI_RLM, start);
    append(line, BIDI_LRO, start);
    for (int i = start; i < end; i++)
        append(line, text->characters[i], i);
    append(line, BIDI_PDF, end - 1);
    if (follows_right_to_left)
        append(line, BIDI_RLM, end - 1);
}

void bidi_prepare_line(const struct text *text, const bool in_phone_number[TEXT_LENGTH_MAX],
                       int start, int end, struct bidi_line *line)
{
    int paragraph = start;

    while (paragraph > 0 && text->characters[paragraph - 1] != '\n')
        paragraph--;
    line->length = 0;
    for (int i = paragraph; i < start; i++)
        if (unicode_opens_or_closes_direction(text->characters[i]))
            append(line, resolved(text, i), start);

    /* Pasted text may start with the end of an isolate, which closes nothing. */
    while (paragraph < text->length && text->characters[paragraph] == BIDI_PDI)
        paragraph++;
    line->is_right_to_left = meets_right_to_left(text, paragraph, 1);

    for (int at = start, next; at < end; at = next) {
        next = at + 1;
        while (next < end && in_phone_number[at] && in_phone_number[next])
            next++;
        if (in_phone_number[at])
            append_phone_number(line, text, at, next, meets_right_to_left(text, at - 1, -1));
        else
            append(line, resolved(text, at), at);
    }

    /* HarfBuzz may credit a glyph to an invisible control before it. */
    for (int i = line->length - 2; i >= 0; i--)
        if (unicode_is_direction_control(line->characters[i]))
            line->sources[i] = line->sources[i + 1];
}
