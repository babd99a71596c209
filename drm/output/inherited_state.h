/*
 * KMS state outlives the master that set it. Left alone, the last owner's plane rotation makes the
 * kernel refuse our framebuffer, its alpha, colour tables or HDR signalling distort the fire's
 * colours, and its cursor and overlay planes cover the fire.
 *
 * So we reset such properties before a modeset, and put them back when we leave, because an owner
 * may assume that they are still as it set them. The cursor, the overlay planes and the gamma table
 * of a driver without GAMMA_LUT are only cleared: owners set those again when they return.
 */
#pragma once

#include <xf86drmMode.h>

#include "base/base.h"

enum { INHERITED_PROPERTY_COUNT = 7 };

struct saved_property {
    bool is_saved;
    uint64_t value;
    drmModePropertyBlobRes *blob; /* We copy the contents if the value is a blob's id. */
};

/* Each output has one. The caller fills in the first three fields, and leaves the rest zero. */
struct inherited_state {
    int card_fd;
    uint32_t connector_id;
    uint32_t crtc_id;

    uint32_t plane_id; /* The id of the CRTC's primary plane is 0 until it is known. */
    struct saved_property saved[INHERITED_PROPERTY_COUNT];
};

/*
 * Call this before each modeset. It may switch the primary plane or the CRTC off. It reports no
 * failure: a driver may lack any of the properties, and the modeset shows whether it mattered.
 */
void inherited_state_reset(struct inherited_state *state);

/* Call this after each modeset. It removes the cursor, the overlay planes and legacy gamma. */
void inherited_state_clear_layers(const struct inherited_state *state);

/*
 * Puts the saved properties back and frees our copies. It too may switch the primary plane or the
 * CRTC off, so call it before the modeset that brings the owner's picture back.
 */
void inherited_state_restore(struct inherited_state *state);
