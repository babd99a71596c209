/* What fake_drm.c and fake_atomic.c share. Tests use fake_drm.h. */
#pragma once

#include "tests/unit/drm/fake_drm.h"

/* Ids of each kind start here. Each head has one of each, and the card has one overlay plane. */
enum { CONNECTOR = 10, ENCODER = 20, CRTC = 30, PRIMARY = 40, OVERLAY = PRIMARY + FAKE_HEADS };

/* The properties have these ids. */
enum {
    ORIENTATION = 50,
    LINK_STATUS,
    DPMS,
    COLORSPACE,
    HDR_METADATA,
    GAMMA_LUT,
    PLANE_TYPE,
    ROTATION,
    ALPHA,
    SCALING_FILTER,

    /* Only atomic clients see the rest. */
    FB_ID,
    CRTC_ID,
    SRC_X,
    SRC_Y,
    SRC_W,
    SRC_H,
    CRTC_X,
    CRTC_Y,
    CRTC_W,
    CRTC_H,
    FB_DAMAGE_CLIPS,
    PROPERTIES_END,
};

/* Each buffer has this many bytes in the card's file. */
enum { BUFFER_SPAN = 1 << 24 };

/* Counts a call. Returns the card, or NULL with errno set if this call fails. */
struct fake_card *begin_call(int fd);

/* Fails as libdrm does: sets errno, and returns its negative. */
int refuse(int error);

/* Returns where a property's value lives, or NULL if the object lacks it. */
uint64_t *value_of(struct fake_card *card, uint32_t object, uint32_t property);

/* On an SPI head, sends that part of the framebuffer to the panel. NULL means all of it. */
void send_to_panel(struct fake_card *card, int head, const struct drm_mode_rect *clip);
