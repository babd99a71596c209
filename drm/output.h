/*
 * One monitor: its CRTC, two buffers and their flips.
 *
 * Whatever goes wrong (EBUSY after resume, a flip whose event never comes, a bad link) has one
 * cure: rest a little, then set the mode again. If flips keep failing it draws into one buffer
 * instead, and if nothing works for some seconds it is broken.
 */
#pragma once

#include "drm/buffer.h"
#include "drm/connector.h"

enum { ROTATE_AS_PANEL = -1, FORMAT_AS_CARD = -1 };

struct output_style {
    enum scale_mode scale;
    int rotation; /* degrees, or ROTATE_AS_PANEL */
    int margin_percent;
    int format; /* an enum pixel_format, or FORMAT_AS_CARD */
};

struct output {
    int card;
    void *flip_data; /* comes back with each flip event */
    uint32_t connector_id, crtc_id;
    char name[CONNECTOR_NAME_SIZE];
    bool built_in;
    drmModeModeInfo mode;
    drmModeCrtc before; /* what it showed, if mode_valid */
    struct scaler *scaler;

    struct buffer buffers[2];
    int buffer_count, back;
    bool mode_is_set, flipping, touched;
    nanoseconds busy_until; /* when a flip counts as lost, or a rest is over */
    int64_t serial;         /* of the picture that it has */
    int failures, flip_failures, last_error;
};

/* `before` may be NULL. Leaves the screen as it is. Returns NULL with the cause in errno. */
struct output *output_create(int card, const struct connector *connector, uint32_t crtc_id,
                             const drmModeModeInfo *mode, const drmModeCrtc *before,
                             const struct output_style *style);

/* Puts back what it showed before, which spares the monitor a loss of signal. */
void output_destroy(struct output *output);

bool output_is_ready(const struct output *output, nanoseconds now);
bool output_is_broken(const struct output *output);

/* Shows the picture, unless it has that serial already or is not ready. Returns bytes written. */
size_t output_present(struct output *output, const struct picture *picture, int64_t serial,
                      nanoseconds now);
void output_flipped(struct output *output);

/* Notices a lost flip and the end of a rest. */
void output_check(struct output *output, nanoseconds now);

/* The next picture sets the mode again, which also powers the monitor up. */
void output_relight(struct output *output);
void output_power_down(struct output *output);
