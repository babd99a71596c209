#include "sign/inscription.h"

#include <stdlib.h>

#include "base/log.h"
#include "sign/clock_face.h"
#include "sign/lettering.h"
#include "sign/text/line_wrap.h"

struct inscription {
    struct font_set *fonts;
    struct phrase words; /* The phrase is empty if there are no words. */
    struct paragraph lines;
    struct clock_face *clock; /* The pointer is NULL if there is no clock. */
    struct pen words_pen, clock_pen;
    int words_width;
};

static bool prepare_words(struct inscription *inscription, const char *utf8)
{
    struct phrase *words = &inscription->words;
    wchar_t typed[TYPED_LENGTH_MAX];

    if (!unicode_decode("the text", utf8, typed))
        return false;
    if (!unicode_normalise(typed, &words->text))
        return log_error("the text is too long: at most %d characters fit", TEXT_LENGTH_MAX);
    if (!font_set_choose(inscription->fonts, "the text", &words->text, words->faces))
        return false;
    paragraph_shape(&inscription->lines, words);
    return paragraph_check(&inscription->lines, "the text");
}

static bool prepare(struct inscription *inscription, const char *text, const char *clock_format,
                    const char *font)
{
    inscription->fonts = font_set_open(font);
    if (!inscription->fonts || (text && !prepare_words(inscription, text)))
        return false;
    if (clock_format) {
        inscription->clock = clock_face_create(clock_format, inscription->fonts);
        if (!inscription->clock)
            return false;
    }
    font_set_freeze(inscription->fonts);
    return true;
}

struct inscription *inscription_create(const char *text, const char *clock_format, const char *font)
{
    struct inscription *inscription = calloc(1, sizeof *inscription);

    if (inscription ? prepare(inscription, text, clock_format, font) : log_error("out of memory"))
        return inscription;
    inscription_destroy(inscription);
    return NULL;
}

void inscription_destroy(struct inscription *inscription)
{
    if (!inscription)
        return;
    clock_face_destroy(inscription->clock);
    font_set_close(inscription->fonts);
    free(inscription);
}

struct box inscription_clock_ink(const struct inscription *inscription)
{
    return inscription->clock ? clock_face_ink(inscription->clock) : (struct box){0};
}

struct box inscription_wrap(struct inscription *inscription, float width, float height,
                            float ample_em)
{
    line_wrap_to_fit(&inscription->lines, &inscription->words, width, height, ample_em);
    return inscription->lines.ink;
}

void inscription_place(struct inscription *inscription, struct pen words, struct pen clock)
{
    inscription->words_pen = words;
    inscription->clock_pen = clock;
    if (inscription->clock)
        clock_face_place(inscription->clock, clock);
}

bool inscription_set_time(struct inscription *inscription, time_t now)
{
    return inscription->clock && clock_face_set_time(inscription->clock, now);
}

void inscription_draw_words(struct inscription *inscription, struct stencil *stencil,
                            struct overlay *overlay)
{
    paragraph_draw(&inscription->lines, inscription->words_pen, stencil);
    if (!overlay)
        return;
    lettering_paint(stencil, &inscription->lines, inscription->words_pen, overlay);
    inscription->words_width = stencil->bounds.width;
}

void inscription_draw_clock(struct inscription *inscription, struct stencil *stencil,
                            struct overlay *overlay)
{
    if (!inscription->clock)
        return;

    const struct paragraph *time = clock_face_draw(inscription->clock, stencil);
    if (!overlay)
        return;
    lettering_paint(stencil, time, inscription->clock_pen, overlay);
    if (time->line_count == 1)
        lettering_draw_rules(time, inscription->clock_pen, inscription->words_width, overlay);
}
