/*
 * The words stand above the clock. The logo stands to their left, or above them if it is wide.
 * Layout is done in square units, one frame row each, and squeezed into columns only for drawing.
 */
#include "sign/sign.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "sign/clock_format.h"
#include "sign/line_wrap.h"
#include "sign/logo.h"
#include "vga/geometry.h"

/* Flames need room above, and the drift all around. */
static const struct rect STAGE = {22, 48, 276, 110};

static const float GAP = 12;
static const float LARGEST_EM = 140; /* or a lone hyphen would fill the stage */
static const float AMPLE_EM = 28;    /* pixels; words of this size are not worth wrapping */
static const float LINE_COST = 0.9f; /* one more line must buy more size than this takes away */

struct size {
    float width, height;
};

struct sign {
    const char *clock_format;
    struct logo *logo;
    struct typeface *font;
    struct phrase words;  /* empty without text */
    struct box clock_ink; /* holds the clock at any time, so that its size and place are fixed */

    float pixel_aspect;   /* for which the rest was laid out */
    struct stencil still; /* the logo and the words */
    struct pen clock_pen;

    time_t time;
    char time_text[CLOCK_TEXT_SIZE];
    struct stencil shown;
};

static struct size size_of(struct box box, float scale)
{
    return (struct size){(box.right - box.left) * scale, (box.bottom - box.top) * scale};
}

static bool check_unwrapped(const struct paragraph *paragraph, const char *what)
{
    struct size size = size_of(paragraph->ink, 1);

    if (size.width <= 0 || size.height <= 0)
        return log_error("%s has nothing to show", what);
    if (paragraph->lines > PARAGRAPH_LINES_MAX)
        return log_error("%s has %d lines: at most %d fit", what, paragraph->lines,
                         PARAGRAPH_LINES_MAX);
    return true;
}

static bool prepare_words(struct sign *sign, const char *text)
{
    struct paragraph paragraph;

    if (!phrase_set(&sign->words, sign->font, "the text", text, DIGITS_NATURAL))
        return false;
    paragraph_wrap(&paragraph, &sign->words, INFINITY);
    return check_unwrapped(&paragraph, "the text");
}

static bool set_clock(const struct sign *sign, const char *text, struct paragraph *paragraph)
{
    struct phrase phrase;

    if (!phrase_set(&phrase, sign->font, "the clock", text, DIGITS_EQUALLY_WIDE))
        return false;
    paragraph_wrap(paragraph, &phrase, INFINITY);
    return true;
}

static bool prepare_clock(struct sign *sign)
{
    if (!clock_format_check(sign->clock_format))
        return false;

    for (int sample = 0; sample < CLOCK_SAMPLES; sample++) {
        char text[CLOCK_TEXT_SIZE];
        struct paragraph paragraph;

        clock_text(sign->clock_format, clock_sample(sample), text);
        if (!text[0])
            return log_error("the clock format \"%s\" gives nothing, or too much to show",
                             sign->clock_format);
        if (!set_clock(sign, text, &paragraph) || !check_unwrapped(&paragraph, "the clock"))
            return false;
        sign->clock_ink = box_union(sign->clock_ink, paragraph.ink);
    }
    return true;
}

static bool prepare(struct sign *sign, const struct sign_setup *setup)
{
    sign->clock_format = setup->clock_format;
    if (setup->text || setup->clock_format || setup->font_path) {
        sign->font = typeface_open(setup->font_path);
        if (!sign->font)
            return false;
    }
    if (setup->logo_path) {
        sign->logo = logo_load(setup->logo_path);
        if (!sign->logo)
            return false;
    }
    return (!setup->text || prepare_words(sign, setup->text)) &&
           (!setup->clock_format || prepare_clock(sign));
}

struct sign *sign_create(const struct sign_setup *setup)
{
    struct sign *sign = calloc(1, sizeof *sign);

    if (!sign) {
        log_error("out of memory");
        return NULL;
    }
    if (!prepare(sign, setup)) {
        sign_destroy(sign);
        return NULL;
    }
    return sign;
}

void sign_destroy(struct sign *sign)
{
    if (!sign)
        return;
    typeface_close(sign->font);
    logo_destroy(sign->logo);
    free(sign);
}

/* The largest em at which `ink` fits; 0 if there is no ink. */
static float fitting_em(struct box ink, struct size room)
{
    struct size size = size_of(ink, 1);

    if (size.width <= 0)
        return 0;
    return fminf(LARGEST_EM, fminf(room.width / size.width, room.height / size.height));
}

/* Tries ever narrower lines. Among equals the narrowest wins, being the most even. */
static void wrap_to_fit(const struct sign *sign, struct size room, struct paragraph *best)
{
    paragraph_wrap(best, &sign->words, INFINITY);

    float em = fitting_em(best->ink, room), merit = em * powf(LINE_COST, best->lines);
    if (fminf(em, em / sign->pixel_aspect) >= AMPLE_EM)
        return;

    for (int width = (int)size_of(best->ink, 2).width; width > 0; width--) {
        struct paragraph trial;

        paragraph_wrap(&trial, &sign->words, width / 2.0f);
        float trial_merit = fitting_em(trial.ink, room) * powf(LINE_COST, trial.lines);
        if (trial_merit >= merit) {
            merit = trial_merit;
            *best = trial;
        }
    }
}

/* The words and the clock, one above the other. */
struct column {
    struct paragraph words;
    float words_em, clock_em;
    struct size size;
};

static void fit_column(const struct sign *sign, struct size room, struct column *column)
{
    float gap = sign->words.count && sign->clock_format ? GAP : 0;
    struct size share = {room.width, gap ? (room.height - gap) / 2 : room.height};

    wrap_to_fit(sign, share, &column->words);
    column->words_em = fitting_em(column->words.ink, share);
    struct size words = size_of(column->words.ink, column->words_em);

    share.height = room.height - gap - words.height;
    column->clock_em = fitting_em(sign->clock_ink, share);
    struct size clock = size_of(sign->clock_ink, column->clock_em);

    column->size =
        (struct size){fmaxf(words.width, clock.width), words.height + gap + clock.height};
}

/* x and y count from the middle of the stage. */
static struct pen pen_at(const struct sign *sign, float x, float y, float em)
{
    return (struct pen){STAGE.x + STAGE.width / 2.0f + x / sign->pixel_aspect,
                        STAGE.y + STAGE.height / 2.0f + y, em / sign->pixel_aspect, em};
}

static void place_column(struct sign *sign, const struct column *column, float x, float y)
{
    float top = y - column->size.height / 2, bottom = y + column->size.height / 2;
    float words_y = top - column->words.ink.top * column->words_em;
    float clock_y = bottom - sign->clock_ink.bottom * column->clock_em;

    paragraph_draw(&column->words, sign->font, pen_at(sign, x, words_y, column->words_em),
                   &sign->still);
    sign->clock_pen = pen_at(sign, x, clock_y, column->clock_em);
}

static struct size fit_logo(const struct logo *logo, float width, float height)
{
    float aspect = logo_aspect(logo);

    return (struct size){fminf(width, height * aspect), fminf(height, width / aspect)};
}

static void place_logo(struct sign *sign, struct size size, float x, float y)
{
    struct pen corner = pen_at(sign, x - size.width / 2, y - size.height / 2, 1);
    struct rect area = {(int)lroundf(corner.x), (int)lroundf(corner.y),
                        max_int((int)lroundf(size.width * corner.em_width), 1),
                        max_int((int)lroundf(size.height), 1)};

    logo_draw(sign->logo, area, &sign->still);
}

static void lay_out(struct sign *sign)
{
    struct size room = {STAGE.width * sign->pixel_aspect, STAGE.height};
    struct column column;

    memset(&sign->still, 0, sizeof sign->still);
    if (!sign->logo) {
        fit_column(sign, room, &column);
        place_column(sign, &column, 0, 0);
    } else if (!sign->words.count && !sign->clock_format) {
        place_logo(sign, fit_logo(sign->logo, room.width, room.height), 0, 0);
    } else if (logo_aspect(sign->logo) < 0.7f * room.width / room.height) {
        struct size logo = fit_logo(sign->logo, 0.35f * room.width, room.height);
        float gap = GAP * sign->pixel_aspect;

        fit_column(sign, (struct size){room.width - logo.width - gap, room.height}, &column);
        place_logo(sign, logo, -(column.size.width + gap) / 2, 0);
        place_column(sign, &column, (logo.width + gap) / 2, 0);
    } else {
        struct size logo = fit_logo(sign->logo, room.width, 0.4f * room.height);

        fit_column(sign, (struct size){room.width, room.height - logo.height - GAP}, &column);
        place_logo(sign, logo, 0, -(column.size.height + GAP) / 2);
        place_column(sign, &column, 0, (logo.height + GAP) / 2);
    }
}

static struct rect find_bounds(const struct stencil *stencil)
{
    struct rect bounds = {0};

    for (int y = 0; y < VGA_HEIGHT; y++)
        for (int x = 0; x < VGA_WIDTH; x++)
            if (stencil->coverage[y][x])
                bounds = rect_union(bounds, (struct rect){x, y, 1, 1});
    return bounds;
}

static void draw(struct sign *sign)
{
    struct paragraph clock;

    memcpy(sign->shown.coverage, sign->still.coverage, sizeof sign->shown.coverage);
    if (sign->clock_format && set_clock(sign, sign->time_text, &clock))
        paragraph_draw(&clock, sign->font, sign->clock_pen, &sign->shown);
    sign->shown.width = VGA_WIDTH;
    sign->shown.height = VGA_HEIGHT;
    sign->shown.bounds = find_bounds(&sign->shown);
    sign->shown.revision++;
}

/* Returns whether the clock now reads differently. */
static bool follow_time(struct sign *sign, time_t now)
{
    char text[CLOCK_TEXT_SIZE] = "";

    if (!sign->clock_format || (now == sign->time && sign->time_text[0]))
        return false;
    sign->time = now;
    clock_text(sign->clock_format, now, text);
    if (strcmp(text, sign->time_text) == 0)
        return false;
    memcpy(sign->time_text, text, sizeof text);
    return true;
}

const struct stencil *sign_update(struct sign *sign, time_t now, float pixel_aspect)
{
    bool reshaped = pixel_aspect != sign->pixel_aspect;
    bool ticked = follow_time(sign, now);

    if (!reshaped && !ticked)
        return NULL;
    if (reshaped) {
        sign->pixel_aspect = pixel_aspect;
        lay_out(sign);
    }
    draw(sign);
    return &sign->shown;
}
