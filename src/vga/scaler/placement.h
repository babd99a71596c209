/* Where the picture goes on a monitor. Sizes are in its pixels, as the viewer sees it: upright. */
#pragma once

#include "vga/frame.h"
#include "vga/scaler/scaler_setup.h"

struct placement {
    int monitor_width, monitor_height;
    struct rect picture;
    float pixel_aspect; /* Width over height of one frame pixel. */
};

struct placement place_picture(const struct scaler_setup *setup);

static inline bool is_sideways(int rotation)
{
    return rotation == 90 || rotation == 270;
}
