/*
 * One monitor on a card: its CRTC, two buffers and the page flips between them. Starting it is a
 * modeset. If flips keep failing, it draws into a single buffer instead.
 */
#pragma once

#include "display/output_set.h"
#include "drm/connector.h"
#include "drm/output/buffer.h"
#include "drm/output/inherited_state.h"

struct kms_output {
    struct output base;
    struct output_set *set; /* The kernel returns it with each flip event. */
    uint32_t connector_id;
    uint32_t crtc_id;
    drmModeModeInfo mode;

    drmModeCrtc previous; /* What the CRTC showed before, if its mode_valid is set. */
    struct inherited_state inherited;
    bool needs_restore; /* We have tried to set a mode, so `previous` may have been replaced. */

    struct buffer buffers[2];
    int buffer_count;  /* How many of them are in use: 2, or 1 without page flips. */
    int back;          /* The index of the buffer that the next picture is drawn into. */
    int flip_failures; /* Since the last flip that completed. */
};

/* The way from a buffer to a monitor that discovery has chosen. */
struct kms_route {
    int card_fd;
    const struct connector *connector;
    uint32_t crtc_id;
    drmModeModeInfo mode;
    int rotation; /* The degrees clockwise that make a picture upright on the monitor. */
    const drmModeCrtc *previous; /* The CRTC's state if it drives this connector now, else NULL. */
};

/*
 * Allocates the buffers, but changes nothing on the monitor until the first picture. The caller
 * adds the output to `set`. Returns NULL with the cause in errno.
 */
struct output *kms_output_create(struct output_set *set, const struct kms_route *route,
                                 const struct output_style *style);

/* The output must be on a card. */
static inline struct kms_output *kms_output_of(struct output *output)
{
    return (struct kms_output *)output;
}

/* These are operations of struct backend. */
void kms_read_flip_events(int card_fd);
struct presentation kms_output_present(struct output *base, const struct picture *picture);
void kms_output_note_failure(struct output *base, int error);
bool kms_output_power_down(struct output *base);
void kms_output_destroy(struct output *base);
