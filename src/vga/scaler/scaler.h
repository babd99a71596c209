/*
 * The last pass: DAC lookup and nearest-neighbour scaling into a scan-out buffer of any size.
 *
 * Upright, pixel x of a picture that is w wide shows frame column (2x + 1) * width / (2w), and
 * rows likewise. A rotation turns that whole image, borders included. Scan-out memory is
 * write-combined, so it is written in order and never read.
 */
#pragma once

#include "vga/dac.h"
#include "vga/scaler/placement.h"

/* One scan-out buffer, and a record of what it shows so that only changes are written. */
struct canvas {
    void *pixels; /* The caller owns this memory. */
    bool drawn;   /* If false, the contents are unknown, and the next draw writes everything. */
    struct frame_size frame;                             /* The size of the last frame. */
    uint8_t indices[FRAME_WIDTH_MAX * FRAME_HEIGHT_MAX]; /* Its pixels, in scan-out order. */
    uint32_t colours[PALETTE_SIZE];                      /* Its colours, in the buffer's format. */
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

/* The frame may have another size at every call. */
struct damage scaler_draw(struct scaler *scaler, const struct picture *picture,
                          struct canvas *canvas);

/* Where the scaler would put a frame of that size. */
struct placement scaler_placement(const struct scaler *scaler, struct frame_size frame);
