/*
 * The logo and the words are drawn once for each shape of frame, and kept as the still part. When
 * the time changes, the clock is drawn over a fresh copy of that.
 */
#include "sign/sign.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "sign/layout.h"
#include "sign/lettering.h"
#include "sign/logo/logo_paint.h"

struct sign {
    struct raster logo;              /* The raster has no pixels if there is no logo. */
    struct inscription *inscription; /* The pointer is NULL without words and a clock. */

    struct layout_request request; /* The layout is made again when the request changes. */
    struct sign_layout layout;

    /* For a sign above, the stencil holds one piece of lettering at a time, until it is painted. */
    struct stencil still_stencil, stencil;
    struct overlay still_overlay, overlay;
};

static bool prepare(struct sign *sign, const struct sign_setup *setup)
{
    sign->request = (struct layout_request){
        .style = setup->style,
        .scale = setup->size_percent ? setup->size_percent / 100.0f : 1,
    };
    if (setup->text || setup->clock_format || setup->font) {
        sign->inscription = inscription_create(setup->text, setup->clock_format, setup->font);
        if (!sign->inscription)
            return false;
        sign->request.words = setup->text ? sign->inscription : NULL;
        sign->request.clock_ink = inscription_clock_ink(sign->inscription);
    }
    if (setup->logo_path) {
        if (!logo_load(&sign->logo, setup->logo_path,
                       setup->style == SIGN_ABOVE ? LOGO_COLOURS : LOGO_SHAPE))
            return false;
        sign->request.logo_aspect = (float)sign->logo.width / sign->logo.height;
    }
    return true;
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
    inscription_destroy(sign->inscription);
    free(sign->logo.pixels);
    free(sign);
}

static void clear_stencil(struct stencil *stencil, struct frame_size frame)
{
    memset(stencil->coverage[stencil->bounds.y], 0,
           (size_t)stencil->bounds.height * sizeof stencil->coverage[0]);
    stencil->bounds = (struct rect){0};
    stencil->width = frame.width;
    stencil->height = frame.height;
}

static void draw_still_stencil(struct sign *sign)
{
    clear_stencil(&sign->still_stencil, sign->request.frame);
    if (sign->layout.logo_area.width)
        logo_draw_shape(&sign->logo, sign->layout.logo_area, &sign->still_stencil);
    if (sign->inscription)
        inscription_draw_words(sign->inscription, &sign->still_stencil, NULL);
}

static void draw_stencil(struct sign *sign)
{
    sign->still_stencil.revision++;
    sign->stencil = sign->still_stencil;
    if (sign->inscription)
        inscription_draw_clock(sign->inscription, &sign->stencil, NULL);
}

static void draw_still_overlay(struct sign *sign)
{
    const struct sign_layout *layout = &sign->layout;
    struct overlay *overlay = &sign->still_overlay;

    *overlay = (struct overlay){.bottom = layout->bottom};
    lettering_set_colours(overlay);
    if (layout->logo_area.width)
        logo_paint(&sign->logo, layout->logo_area, LETTERING_COLOURS, overlay);
    clear_stencil(&sign->stencil, sign->request.frame);
    if (sign->inscription)
        inscription_draw_words(sign->inscription, &sign->stencil, overlay);
}

static void draw_overlay(struct sign *sign)
{
    sign->overlay = sign->still_overlay;
    clear_stencil(&sign->stencil, sign->request.frame);
    if (sign->inscription)
        inscription_draw_clock(sign->inscription, &sign->stencil, &sign->overlay);
}

static void lay_out(struct sign *sign, struct frame_size frame, float pixel_aspect)
{
    sign->request.frame = frame;
    sign->request.pixel_aspect = pixel_aspect;
    layout_compute(&sign->request, &sign->layout);
    if (sign->inscription)
        inscription_place(sign->inscription, sign->layout.words_pen, sign->layout.clock_pen);
    if (sign->request.style == SIGN_ABOVE)
        draw_still_overlay(sign);
    else
        draw_still_stencil(sign);
}

bool sign_update(struct sign *sign, time_t now, struct frame_size frame, float pixel_aspect)
{
    const struct layout_request *last = &sign->request;
    bool reshaped = frame.width != last->frame.width || frame.height != last->frame.height ||
                    pixel_aspect != last->pixel_aspect;
    bool ticked = sign->inscription && inscription_set_time(sign->inscription, now);

    if (!reshaped && !ticked)
        return false;
    if (reshaped)
        lay_out(sign, frame, pixel_aspect);
    if (sign->request.style == SIGN_ABOVE)
        draw_overlay(sign);
    else
        draw_stencil(sign);
    return true;
}

const struct stencil *sign_stencil(const struct sign *sign)
{
    return sign->request.style == SIGN_BURNING ? &sign->stencil : NULL;
}

const struct overlay *sign_overlay(const struct sign *sign)
{
    return sign->request.style == SIGN_ABOVE ? &sign->overlay : NULL;
}
