/*
 * One monitor: its CRTC, two buffers and the page flips between them.
 *
 * Every failure (EBUSY after resume, a flip whose event never comes, a bad link) is handled in the
 * same way: wait a little, then set the mode again. If flips keep failing, the output draws into a
 * single buffer instead. If nothing has worked for about five seconds, it counts as broken.
 */
#pragma once

#include "drm/buffer.h"
#include "drm/connector.h"
#include "drm/display_types.h"
#include "drm/inherited_state.h"

struct output {
    int card_fd;     /* Borrowed: the card outlives its outputs. */
    void *flip_data; /* The kernel returns it with each flip event. */
    uint32_t connector_id;
    uint32_t crtc_id;
    char name[CONNECTOR_NAME_SIZE];
    bool is_built_in; /* A panel that is part of the machine. */
    drmModeModeInfo mode;
    struct scaler *scaler;

    drmModeCrtc previous; /* What the CRTC showed before, if its mode_valid is set. */
    struct inherited_state inherited;
    bool needs_restore; /* We have tried to set a mode, so `previous` may have been replaced. */

    struct buffer buffers[2];
    int buffer_count; /* How many of them are in use: 2, or 1 without page flips. */
    int back;         /* The index of the buffer that the next picture is drawn into. */
    int64_t serial;   /* The serial number of the last picture drawn, or -1. */

    bool mode_is_set;
    bool flip_pending;
    nanoseconds busy_until; /* When the pending flip times out or the retry delay ends, or 0. */
    int failures;           /* Failures of any kind since the last success. */
    int flip_failures;      /* Failed flips since the last one that completed. */
    int last_error;         /* An errno value. */
};

/*
 * Allocates the buffers, but changes nothing on the monitor until the first picture. `previous` is
 * the CRTC's state if it drives this connector now, else NULL. Returns NULL with the cause in
 * errno.
 */
struct output *output_create(int card_fd, const struct connector *connector, uint32_t crtc_id,
                             const drmModeModeInfo *mode, const drmModeCrtc *previous,
                             const struct output_style *style);

/* Puts back what the CRTC showed before, so that the monitor does not lose its signal. */
void output_destroy(struct output *output);

bool output_is_ready(const struct output *output, nanoseconds now);
bool output_is_showing(const struct output *output, int64_t serial);
bool output_is_broken(const struct output *output);

/* Shows the picture, unless it has that serial already or is not ready. Returns bytes written. */
size_t output_present(struct output *output, const struct picture *picture, int64_t serial,
                      nanoseconds now);
void output_flip_done(struct output *output);

/* Handles a flip's timeout and the end of a retry delay. Call it again by output_deadline(). */
void output_update(struct output *output, nanoseconds now);
nanoseconds output_deadline(const struct output *output);

/* Makes the next picture set the mode again, which also powers the monitor up. */
void output_request_modeset(struct output *output);
void output_power_down(struct output *output);
