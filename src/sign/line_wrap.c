#include "sign/line_wrap.h"

#include <math.h>

/* In ems. Lines stand well apart, since each burns into the one above. */
static const float LINE_PITCH = 1.2f;
static const float LONGEST_WORD = 18; /* a longer one would be too small to read in one piece */

struct box box_union(struct box a, struct box b)
{
    if (a.right <= a.left || b.right <= b.left)
        return a.right > a.left ? a : b;
    return (struct box){fminf(a.left, b.left), fminf(a.top, b.top), fmaxf(a.right, b.right),
                        fmaxf(a.bottom, b.bottom)};
}

static struct box ink_of(const struct letter *letters, int count)
{
    struct box all = {0};

    for (const struct letter *letter = letters; letter < letters + count; letter++) {
        struct box ink = letter->glyph.ink;

        all = box_union(all, (struct box){letter->x + ink.left, letter->y + ink.top,
                                          letter->x + ink.right, letter->y + ink.bottom});
    }
    return all;
}

/* How many letters make the next line, the space or newline that ends it included. */
static int line_length(const struct letter *letters, int count, float width)
{
    int after_space = 0;
    bool has_word = false;

    for (int i = 0; i < count; i++) {
        float reach = letters[i].x + letters[i].glyph.advance - letters[0].x;

        if (letters[i].kind == LETTER_NEWLINE)
            return i + 1;
        if (letters[i].kind == LETTER_SPACE && has_word)
            after_space = i + 1;
        if (letters[i].kind != LETTER_PLAIN)
            continue;
        if (after_space && reach > width)
            return after_space;
        if (has_word && reach > fmaxf(width, LONGEST_WORD))
            return i;
        has_word = true;
    }
    return count;
}

void paragraph_wrap(struct paragraph *paragraph, const struct phrase *phrase, float width)
{
    struct letter *letters = paragraph->phrase.letters;

    paragraph->phrase = *phrase;
    paragraph->lines = 0;
    for (int start = 0, end; start < phrase->count; start = end) {
        end = start + line_length(letters + start, phrase->count - start, width);

        struct box ink = ink_of(letters + start, end - start);
        for (int i = start; i < end; i++) {
            letters[i].x -= (ink.left + ink.right) / 2;
            letters[i].y += paragraph->lines * LINE_PITCH;
        }
        paragraph->lines++;
    }
    paragraph->ink = ink_of(letters, phrase->count);
}

void paragraph_draw(const struct paragraph *paragraph, struct typeface *font, struct pen pen,
                    struct stencil *stencil)
{
    for (int i = 0; i < paragraph->phrase.count; i++) {
        const struct letter *letter = &paragraph->phrase.letters[i];
        struct pen at = {pen.x + letter->x * pen.em_width, pen.y + letter->y * pen.em_height,
                         pen.em_width, pen.em_height};

        if (letter->kind != LETTER_NEWLINE)
            typeface_draw(font, letter->glyph.index, at, stencil);
    }
}
