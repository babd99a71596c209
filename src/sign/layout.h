/* Fits the logo, the words and the clock into the frame. */
#pragma once

#include "sign/sign_style.h"
#include "sign/text/paragraph.h"

struct layout_request {
    enum sign_style style;
    float scale; /* Against the largest that fits, up to 1. */
    struct frame_size frame;
    float pixel_aspect; /* Width over height. */

    const struct phrase *words; /* Empty if there are none. */
    struct box clock_ink;       /* Empty if there is no clock. */
    float logo_aspect;          /* Width over height, or 0 if there is no logo. */
};

/* In frame pixels. */
struct layout {
    struct paragraph words;
    struct pen words_pen, clock_pen;
    struct rect logo_area;
    int bottom; /* The first row below all three. */
};

void layout_compute(const struct layout_request *request, struct layout *layout);
