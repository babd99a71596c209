#include "sign/glyph_run.h"

#include <errno.h>
#include <iconv.h>
#include <math.h>
#include <string.h>

#include "base/log.h"

enum { DOTLESS_I = 0x131 };

static const float ACCENT_GAP = 0.06f; /* ems */

struct typesetter {
    struct phrase *phrase;
    struct typeface *font;
    float digit_width; /* 0: each as wide as the font has it */
    float x;
    struct letter *base; /* the last letter that is no accent */
    float base_top;      /* its accents included */
};

static bool is_between(wchar_t character, wchar_t first, wchar_t last)
{
    return character >= first && character <= last;
}

static bool is_accent(wchar_t character)
{
    return is_between(character, 0x300, 0x36f);
}

/* Carriage return, soft hyphen, joiners and direction marks, variation selectors, byte order. */
static bool is_invisible(wchar_t character)
{
    return character == '\r' || character == 0xad || is_between(character, 0x200b, 0x200f) ||
           is_between(character, 0xfe00, 0xfe0f) || character == 0xfeff;
}

/* Hebrew and Arabic run backwards, and Arabic and the scripts of India join their letters. */
static bool needs_shaping(wchar_t character)
{
    return is_between(character, 0x590, 0xdff);
}

static bool decode(const char *what, const char *text, wchar_t characters[PHRASE_MAX + 1])
{
    char *in = strchr(text, *text); /* `text` itself, without the const that iconv lacks */
    char *out = (char *)characters;
    size_t in_left = strlen(text) + 1, out_left = (PHRASE_MAX + 1) * sizeof *characters;
    iconv_t converter = iconv_open("WCHAR_T", "UTF-8");
    int error = iconv(converter, &in, &in_left, &out, &out_left) == (size_t)-1 ? errno : 0;

    if (error != EBADF)
        iconv_close(converter);
    if (error == E2BIG)
        return log_error("%s is too long: at most %d characters fit", what, PHRASE_MAX);
    if (error)
        return log_error("%s is not UTF-8 at byte %td; write or save it as UTF-8", what,
                         in - text + 1);
    return true;
}

static bool report_missing(const struct typeface *font, const char *what, wchar_t character)
{
    char name[8] = "", *in = (char *)&character, *out = name;
    size_t in_left = sizeof character, out_left = sizeof name - 1;
    iconv_t converter = iconv_open("UTF-8", "WCHAR_T");

    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    return log_error("%s has \"%s\" (U+%04X), which %s lacks; name another font with --font", what,
                     name, (unsigned)character, typeface_path(font));
}

static float widest_digit(struct typeface *font)
{
    struct glyph glyph;
    float widest = 0;

    for (wchar_t digit = '0'; digit <= '9'; digit++)
        if (typeface_find(font, digit, &glyph))
            widest = fmaxf(widest, glyph.advance);
    return widest;
}

static float middle(struct box box)
{
    return (box.left + box.right) / 2;
}

static struct letter *append(struct typesetter *setter, struct letter letter)
{
    struct letter *added = &setter->phrase->letters[setter->phrase->count++];

    *added = letter;
    return added;
}

/* Fonts draw a combining accent for a small letter; over a capital it has to be lifted. */
static void add_accent(struct typesetter *setter, wchar_t previous, struct glyph accent)
{
    struct letter *base = setter->base;
    bool is_above = accent.ink.bottom < -0.3f;

    if (is_above && previous == 'i' && typeface_find(setter->font, DOTLESS_I, &base->glyph))
        setter->base_top = base->glyph.ink.top;

    float x = base->x + middle(base->glyph.ink) - middle(accent.ink);
    float y = is_above ? fminf(setter->base_top - ACCENT_GAP - accent.ink.bottom, 0) : 0;
    append(setter, (struct letter){LETTER_ACCENT, accent, x, y});
    setter->base_top = fminf(setter->base_top, y + accent.ink.top);
}

static void add_letter(struct typesetter *setter, wchar_t character, struct glyph glyph)
{
    enum letter_kind kind = character == ' ' ? LETTER_SPACE : LETTER_PLAIN;
    float padding = 0;

    if (!setter->digit_width && setter->base)
        setter->x += typeface_kerning(setter->font, setter->base->glyph.index, glyph.index);
    if (setter->digit_width && is_between(character, '0', '9')) {
        /* Its whole cell counts as ink, so that a line is centred alike for 1 and for 8. */
        padding = (setter->digit_width - glyph.advance) / 2;
        glyph.ink.left = -padding;
        glyph.ink.right = glyph.advance + padding;
    }
    setter->base = append(setter, (struct letter){kind, glyph, setter->x + padding, 0});
    setter->base_top = glyph.ink.top;
    setter->x += glyph.advance + 2 * padding;
}

bool phrase_set(struct phrase *phrase, struct typeface *font, const char *what, const char *text,
                enum digits digits)
{
    struct typesetter setter = {
        .phrase = phrase,
        .font = font,
        .digit_width = digits == DIGITS_EQUALLY_WIDE ? widest_digit(font) : 0,
    };
    wchar_t characters[PHRASE_MAX + 1] = {0};

    phrase->count = 0;
    if (!decode(what, text, characters))
        return false;

    for (const wchar_t *next = characters; *next; next++) {
        wchar_t character = *next == '\t' ? ' ' : *next;
        struct glyph glyph;

        if (is_invisible(character))
            continue;
        if (needs_shaping(character))
            return log_error("%s has U+%04X, of a script that joins its letters or runs from right "
                             "to left; draw it as a PNG and use --logo",
                             what, (unsigned)character);

        if (character == '\n' || (character == '\\' && next[1] == 'n')) {
            next += character == '\\';
            append(&setter, (struct letter){.kind = LETTER_NEWLINE});
            setter.base = NULL;
        } else if (!typeface_find(font, character, &glyph)) {
            return report_missing(font, what, character);
        } else if (is_accent(character) && setter.base) {
            add_accent(&setter, next[-1], glyph);
        } else {
            add_letter(&setter, character, glyph);
        }
    }
    return true;
}
