/*
 * The words stand above the clock, and the two form a column. The logo stands to its left, or above
 * it if the logo is wide or the frame narrow. All of that is fitted to the stage, which is the part
 * of the frame that a sign may use, and then scaled about a point on its vertical axis.
 *
 * Lengths are in square units, one frame row each. They become columns only in the result.
 */
#include "sign/layout.h"

#include <math.h>

#include "base/maths.h"

struct proportions {
    /* The stage is given in shares of the frame, and leaves room for the sign to drift. */
    float side_margin, top, height;
    float anchor; /* Scaling keeps this point still: 0 is the stage's top, and 1 its bottom. */

    float gap;
    float em_max;      /* Without a largest em, a lone hyphen would fill the stage. */
    float ample_em;    /* Words of this size are not worth wrapping. */
    float words_share; /* Words over a clock take at most this share of the column's height. */
    /* The clock's em is at most this times the words' em or the logo's height. */
    float clock_ratio;

    /* The logo takes at most these shares of the stage. */
    struct logo_share {
        float width;  /* The width is limited when the logo stands beside the column. */
        float height; /* The height is limited when it stands above the column. */
    } with_words, with_clock;
};

static const struct proportions styles[] = {
    [SIGN_BURNING] = {.side_margin = 0.07f,
                      .top = 0.24f,
                      .height = 0.55f,
                      .anchor = 0.5f,
                      .gap = 12,
                      .em_max = 140,
                      .ample_em = 28,
                      .words_share = 0.5f,
                      .clock_ratio = INFINITY,
                      .with_words = {0.35f, 0.4f},
                      .with_clock = {0.35f, 0.4f}},
    [SIGN_ABOVE] = {.side_margin = 0.11f,
                    .top = 0.06f,
                    .height = 0.32f,
                    .anchor = 0.15f, /* A smaller sign leaves the flames more room. */
                    .gap = 8,
                    .em_max = 48,
                    .ample_em = 22,
                    .words_share = 0.72f,
                    .clock_ratio = 0.66f,
                    .with_words = {0.3f, 0.46f},
                    .with_clock = {0.55f, 0.64f}},
};

/* A logo stands beside the column if its aspect is below this share of the stage's. */
static const float BESIDE_ASPECT_MAX = 0.62f;

/* Beside a logo, a narrower stage leaves too little for the words. */
static const float BESIDE_STAGE_ASPECT_MIN = 1.6f;
static const float BESIDE_GAP = 12;

/* However small the words are, the clock under them need not be smaller than this. */
static const float LEGIBLE_EM = 13;

struct layout_size {
    float width, height;
};

struct column {
    struct box words_ink;
    float words_em, clock_em;
    struct layout_size size;
};

static struct layout_size size_of(struct box box, float scale)
{
    return (struct layout_size){(box.right - box.left) * scale, (box.bottom - box.top) * scale};
}

/* Returns the largest em at which `ink` fits, or 0 if there is no ink. */
static float fitting_em(struct box ink, struct layout_size room, float em_max)
{
    struct layout_size size = size_of(ink, 1);

    if (size.width <= 0)
        return 0;
    return fminf(em_max, fminf(room.width / size.width, room.height / size.height));
}

static bool has_words(const struct layout_request *request)
{
    return request->words != NULL;
}

static bool has_clock(const struct layout_request *request)
{
    return size_of(request->clock_ink, 1).width > 0;
}

/* `logo_height` is 0 if there is no logo. */
static struct column fit_column(const struct layout_request *request, struct layout_size room,
                                float logo_height)
{
    const struct proportions *style = &styles[request->style];
    bool has_both = has_words(request) && has_clock(request);
    float gap = has_both ? fminf(style->gap, room.height / 5) : 0;
    struct layout_size share = {room.width,
                                (room.height - gap) * (has_both ? style->words_share : 1)};
    struct column column = {0};

    if (has_words(request))
        column.words_ink = inscription_wrap(request->words, share.width, share.height,
                                            style->ample_em * fmaxf(request->pixel_aspect, 1));
    column.words_em = fitting_em(column.words_ink, share, style->em_max);
    struct layout_size words_size = size_of(column.words_ink, column.words_em);

    /* The clock ranks below the owner's name, whether that is words or a logo. */
    float name_size = has_words(request) ? column.words_em : logo_height;
    float clock_em_max = style->em_max;
    if (name_size > 0)
        clock_em_max = fminf(clock_em_max, fmaxf(style->clock_ratio * name_size, LEGIBLE_EM));
    share.height = room.height - gap - words_size.height;
    column.clock_em = fitting_em(request->clock_ink, share, clock_em_max);
    struct layout_size clock_size = size_of(request->clock_ink, column.clock_em);

    column.size = (struct layout_size){fmaxf(words_size.width, clock_size.width),
                                       words_size.height + gap + clock_size.height};
    return column;
}

static struct layout_size fit_logo(float aspect, float width, float height)
{
    return (struct layout_size){fminf(width, height * aspect), fminf(height, width / aspect)};
}

/* x and y count from the middle of the stage, before scaling. */
static struct pen pen_at(const struct layout_request *request, float x, float y, float em)
{
    const struct proportions *style = &styles[request->style];
    float down = request->scale, across = request->scale / request->pixel_aspect;
    float middle = style->top + style->height * lerp(style->anchor, 0.5f, request->scale);

    return (struct pen){
        .x = request->frame.width / 2.0f + x * across,
        .y = request->frame.height * middle + y * down,
        .em_width = em * across,
        .em_height = em * down,
    };
}

static void place_column(const struct layout_request *request, struct column column, float x,
                         float y, struct sign_layout *layout)
{
    float top = y - column.size.height / 2, bottom = y + column.size.height / 2;

    layout->words_pen =
        pen_at(request, x, top - column.words_ink.top * column.words_em, column.words_em);
    layout->clock_pen =
        pen_at(request, x, bottom - request->clock_ink.bottom * column.clock_em, column.clock_em);
    layout->bottom = max_int(layout->bottom, (int)ceilf(pen_at(request, x, bottom, 0).y));
}

static void place_logo(const struct layout_request *request, struct layout_size size, float x,
                       float y, struct sign_layout *layout)
{
    struct pen corner = pen_at(request, x - size.width / 2, y - size.height / 2, 1);
    struct rect area = {(int)lroundf(corner.x), (int)lroundf(corner.y),
                        max_int((int)lroundf(size.width * corner.em_width), 1),
                        max_int((int)lroundf(size.height * corner.em_height), 1)};

    layout->logo_area = area;
    layout->bottom = max_int(layout->bottom, area.y + area.height);
}

static bool logo_stands_beside(const struct layout_request *request, struct layout_size room)
{
    float stage_aspect = room.width / room.height;

    /* Three tiers would be too small to read in the low stage above the fire. */
    bool is_crowded = request->style == SIGN_ABOVE && has_words(request) && has_clock(request);

    return stage_aspect > BESIDE_STAGE_ASPECT_MIN &&
           request->logo_aspect < (is_crowded ? 2 : 1) * BESIDE_ASPECT_MAX * stage_aspect;
}

void layout_compute(const struct layout_request *request, struct sign_layout *layout)
{
    const struct proportions *style = &styles[request->style];
    float columns = roundf(request->frame.width * (1 - 2 * style->side_margin) / 2) * 2;
    struct layout_size room = {columns * request->pixel_aspect,
                               request->frame.height * style->height};
    struct logo_share share = has_words(request) ? style->with_words : style->with_clock;
    float aspect = request->logo_aspect;

    *layout = (struct sign_layout){0};
    if (aspect <= 0) {
        place_column(request, fit_column(request, room, 0), 0, 0, layout);
    } else if (!has_words(request) && !has_clock(request)) {
        place_logo(request, fit_logo(aspect, room.width, room.height), 0, 0, layout);
    } else if (logo_stands_beside(request, room)) {
        struct layout_size logo = fit_logo(aspect, share.width * room.width, room.height);
        float gap = BESIDE_GAP * request->pixel_aspect;
        struct layout_size rest = {room.width - logo.width - gap, room.height};
        struct column column = fit_column(request, rest, logo.height);

        place_logo(request, logo, -(column.size.width + gap) / 2, 0, layout);
        place_column(request, column, (logo.width + gap) / 2, 0, layout);
    } else {
        struct layout_size logo = fit_logo(aspect, room.width, share.height * room.height);
        struct layout_size rest = {room.width, room.height - logo.height - style->gap};
        struct column column = fit_column(request, rest, logo.height);

        place_logo(request, logo, 0, -(column.size.height + style->gap) / 2, layout);
        place_column(request, column, 0, (logo.height + style->gap) / 2, layout);
    }
}
