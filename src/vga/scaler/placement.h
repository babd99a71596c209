/* Where the picture goes on a screen, as the viewer sees it. */
#pragma once

#include "vga/scaler/scaler.h"

struct placement {
    int screen_width, screen_height;
    struct rect picture;
    float pixel_aspect; /* width over height of one frame pixel */
};

struct placement place_picture(const struct scaler_setup *setup);

static inline bool is_sideways(int rotation)
{
    return rotation == 90 || rotation == 270;
}
