/*
 * The last pass: DAC lookup and nearest-neighbour scaling into a scan-out buffer of any size.
 *
 * Upright, pixel x of a picture that is w wide shows frame column (2x + 1) * 320 / (2w), and rows
 * likewise. A rotation turns that whole image, borders included. Scan-out memory is
 * write-combined, so it is written in order and never read.
 */
#pragma once

#include "vga/dac.h"
#include "vga/scaler/scaler_setup.h"

/* One scan-out buffer, and a record of what it shows so that only changes are written. */
struct canvas {
    void *pixels; /* The caller owns this memory. */
    bool drawn;   /* If false, the contents are unknown, and the next draw writes everything. */
    uint8_t indices[FRAME_WIDTH * FRAME_HEIGHT]; /* The last frame, in scan-out order. */
    uint32_t colours[PALETTE_SIZE];              /* Its colours, in the buffer's format. */
};

/* What one draw has written. */
struct damage {
    struct rect bounds; /* In buffer pixels. Empty if nothing was written. */
    size_t bytes;
};

struct scaler;

/* Returns NULL when out of memory. */
struct scaler *scaler_create(const struct scaler_setup *setup);
void scaler_destroy(struct scaler *scaler);

struct damage scaler_draw(struct scaler *scaler, const struct picture *picture,
                          struct canvas *canvas);

/*
 * Turns a point on the panel (0 to 1 across and down, as it is scanned out) into frame
 * coordinates. Points in the border land on the nearest edge.
 */
void scaler_panel_to_frame(const struct scaler *scaler, float across, float down, float *x,
                           float *y);

/* Width over height of one frame pixel, as the viewer sees it. */
float scaler_pixel_aspect(const struct scaler *scaler);
