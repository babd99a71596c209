/* Fits the logo, the words and the clock into the frame. An aspect is a width over a height. */
#pragma once

#include "sign/inscription.h"
#include "sign/sign_style.h"

struct layout_request {
    enum sign_style style;
    float scale; /* A scale of 1 gives the largest sign that fits. */
    struct frame_size frame;
    float pixel_aspect;

    struct inscription *words; /* The layout wraps them. The pointer is NULL if there are none. */
    struct box clock_ink;      /* The box is empty if there is no clock. */
    float logo_aspect;         /* The aspect is 0 if there is no logo. */
};

/* Positions and sizes are in frame pixels. */
struct sign_layout {
    struct pen words_pen, clock_pen;
    struct rect logo_area;
    int bottom; /* No part of the sign reaches down to this row. */
};

void layout_compute(const struct layout_request *request, struct sign_layout *layout);
