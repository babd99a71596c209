#include "drm/output/atomic_plane.h"

#include <errno.h>
#include <xf86drm.h>

#include "drm/plane.h"
#include "drm/property.h"

static const char *const property_names[PLANE_PROPERTY_COUNT] = {
    [PLANE_FB_ID] = "FB_ID",
    [PLANE_CRTC_ID] = "CRTC_ID",
    [PLANE_SRC_X] = "SRC_X",
    [PLANE_SRC_Y] = "SRC_Y",
    [PLANE_SRC_W] = "SRC_W",
    [PLANE_SRC_H] = "SRC_H",
    [PLANE_CRTC_X] = "CRTC_X",
    [PLANE_CRTC_Y] = "CRTC_Y",
    [PLANE_CRTC_W] = "CRTC_W",
    [PLANE_CRTC_H] = "CRTC_H",
    [PLANE_SCALING_FILTER] = "SCALING_FILTER",
    [PLANE_FB_DAMAGE_CLIPS] = "FB_DAMAGE_CLIPS",
};

bool atomic_plane_init(struct atomic_plane *plane, int card_fd, uint32_t crtc_id)
{
    *plane = (struct atomic_plane){.card_fd = card_fd, .crtc_id = crtc_id};

    /* The kernel hides most of these properties from other clients. */
    if (drmSetClientCap(card_fd, DRM_CLIENT_CAP_ATOMIC, 1) != 0)
        return false;
    plane->id = plane_find_primary(card_fd, crtc_id);
    for (int i = 0; i < PLANE_PROPERTY_COUNT; i++)
        plane->property_ids[i] =
            property_get(card_fd, plane->id, DRM_MODE_OBJECT_PLANE, property_names[i]).id;
    return plane->id != 0;
}

int atomic_plane_commit(const struct atomic_plane *plane, const struct plane_setting *settings,
                        size_t count, uint32_t flags, void *flip_data)
{
    drmModeAtomicReq *request = drmModeAtomicAlloc();
    int status = request ? 0 : -ENOMEM; /* libdrm returns a negative errno value. */

    for (size_t i = 0; i < count && status >= 0; i++)
        status = drmModeAtomicAddProperty(
            request, plane->id, plane->property_ids[settings[i].property], settings[i].value);
    if (status >= 0)
        status = drmModeAtomicCommit(plane->card_fd, request, flags, flip_data);
    drmModeAtomicFree(request);
    return -status;
}
