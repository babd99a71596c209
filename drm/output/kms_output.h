/*
 * One monitor on a card: its CRTC and its buffers. Starting it is a modeset with a picture that the
 * software has scaled. Later pictures get there by one of the methods below.
 */
#pragma once

#include "display/output_set.h"
#include "drm/connector.h"
#include "drm/output/buffer.h"
#include "drm/output/inherited_state.h"
#include "drm/output/plane_scaler.h"

/* A method that keeps failing is replaced by a plainer one. */
enum update_method {
    UPDATE_BY_PLANE, /* The plane scaler flips between small buffers of its own. */
    UPDATE_BY_FLIP,  /* Page flips between the two buffers. */

    /*
     * For an SPI panel: an atomic commit of one buffer, with a clip around what has changed. The
     * driver has copied it to the panel when the event comes, so a single buffer cannot tear.
     */
    UPDATE_BY_CLIP,

    UPDATE_IN_PLACE, /* We draw into the buffer on the screen, and report the damage. */
};

struct kms_output {
    struct output base;
    struct output_set *set; /* The kernel returns it with each flip event. */
    uint32_t connector_id;
    uint32_t crtc_id;
    drmModeModeInfo mode;

    drmModeCrtc previous; /* What the CRTC showed before, if its mode_valid is set. */
    struct inherited_state inherited;
    bool needs_restore; /* We have tried to set a mode, so `previous` may have been replaced. */

    const struct kms_format *format;
    struct buffer buffers[2]; /* The second may be missing. */
    int back;                 /* The index of the one that the next picture is drawn into. */

    enum update_method method;
    int method_failures;               /* Since the last flip that completed. */
    struct plane_scaler *plane_scaler; /* For UPDATE_BY_PLANE. */
    struct atomic_plane plane;         /* For UPDATE_BY_CLIP. */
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
