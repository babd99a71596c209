/* A scan-out buffer, and how the picture is to lie on it. */
#pragma once

#include <stddef.h>

#include "base/simd.h"
#include "vga/scaler/pixel_format.h"

/* A frame's own aspect is 4:3 for 320x200, as on a VGA monitor. Other frames have square pixels. */
enum scale_mode {
    SCALE_FILL,    /* The whole monitor, unless that would distort the picture. */
    SCALE_ASPECT,  /* The frame's own aspect. */
    SCALE_INTEGER, /* A whole factor on each axis, nearest to that. SCALE_ASPECT if none fits. */
};

struct scaler_setup {
    int width, height; /* Of the buffer in pixels, as it is scanned out. */
    size_t pitch;      /* In bytes. */
    struct pixel_format format;
    enum scale_mode mode;
    bool keeps_vga_in_shape; /* SCALE_FILL does not stretch 320x200 over a monitor of another shape.
                              */
    int rotation;            /* Of the picture, in degrees clockwise: 0, 90, 180 or 270. */
    int margin_percent;      /* The black border on each side, 0 to 25. */
    float pixel_aspect;      /* Width over height of one of the monitor's pixels. 0 means square. */
    enum simd_path simd;
};
