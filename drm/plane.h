/*
 * A card's planes, which a CRTC blends into its picture. Atomic commits serve only for what the
 * legacy calls cannot say: a scaling filter and damage clips. Modesets stay legacy calls, which
 * every driver has.
 */
#pragma once

#include <xf86drmMode.h>

#include "base/base.h"

/* Returns the primary plane that a legacy modeset on the CRTC uses, or 0 if there is none. */
uint32_t plane_find_primary(int card_fd, uint32_t crtc_id);

void plane_disable(int card_fd, uint32_t plane_id);
void plane_disable_all_but_primary(int card_fd, uint32_t crtc_id);

enum plane_property {
    PLANE_FB_ID,
    PLANE_CRTC_ID,
    PLANE_SRC_X, /* The four SRC values are in pixels as 16.16 fixed point. */
    PLANE_SRC_Y,
    PLANE_SRC_W,
    PLANE_SRC_H,
    PLANE_CRTC_X,
    PLANE_CRTC_Y,
    PLANE_CRTC_W,
    PLANE_CRTC_H,
    PLANE_SCALING_FILTER,
    PLANE_FB_DAMAGE_CLIPS,
    PLANE_PROPERTY_COUNT,
};

/* With these flags a commit returns at once, and an event follows when the picture is shown. */
enum { COMMIT_AS_FLIP = DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT };

struct plane_change {
    enum plane_property property;
    uint64_t value;
};

struct atomic_plane {
    int card_fd;
    uint32_t id, crtc_id;
    uint32_t property_ids[PLANE_PROPERTY_COUNT]; /* A property that the plane lacks has id 0. */
};

/*
 * Finds the CRTC's primary plane, and makes us an atomic client of the card. Returns false if the
 * driver has no atomic interface.
 */
bool atomic_plane_init(struct atomic_plane *plane, int card_fd, uint32_t crtc_id);

/* Returns 0 or an errno value. A flip's event carries `flip_data`. */
int atomic_plane_commit(const struct atomic_plane *plane, const struct plane_change *changes,
                        size_t count, uint32_t flags, void *flip_data);
