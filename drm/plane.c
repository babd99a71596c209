#include "drm/plane.h"

#include <errno.h>
#include <xf86drm.h>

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

static struct property plane_type(int card_fd, uint32_t plane_id)
{
    return property_get(card_fd, plane_id, DRM_MODE_OBJECT_PLANE, "type");
}

void plane_disable(int card_fd, uint32_t plane_id)
{
    drmModeSetPlane(card_fd, plane_id, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
}

/* Returns -1 if the card has gone. */
static int index_of_crtc(int card_fd, uint32_t crtc_id)
{
    drmModeRes *resources = drmModeGetResources(card_fd);
    int index = -1;

    for (int i = 0; resources && i < resources->count_crtcs; i++) {
        if (resources->crtcs[i] == crtc_id)
            index = i;
    }
    drmModeFreeResources(resources);
    return index;
}

/*
 * The kernel does not say which plane a legacy modeset uses. A primary plane that is on the CRTC
 * now is the one. If the CRTC is off, we take the first that it could use, unless the primary plane
 * with the CRTC's own index fits too: drivers create the two in the same order.
 */
uint32_t plane_find_primary(int card_fd, uint32_t crtc_id)
{
    int crtc_index = index_of_crtc(card_fd, crtc_id);
    drmModePlaneRes *planes = crtc_index >= 0 ? drmModeGetPlaneResources(card_fd) : NULL;
    uint32_t attached = 0, candidate = 0;
    int primary_index = 0;

    for (uint32_t i = 0; planes && i < planes->count_planes && !attached; i++) {
        if (plane_type(card_fd, planes->planes[i]).value != DRM_PLANE_TYPE_PRIMARY)
            continue;

        drmModePlane *plane = drmModeGetPlane(card_fd, planes->planes[i]);
        bool is_available = plane && !plane->crtc_id && (plane->possible_crtcs >> crtc_index & 1);
        if (plane && plane->crtc_id == crtc_id)
            attached = plane->plane_id;
        if (is_available && (!candidate || primary_index == crtc_index))
            candidate = plane->plane_id;
        drmModeFreePlane(plane);
        primary_index++;
    }
    drmModeFreePlaneResources(planes);
    return attached ? attached : candidate;
}

void plane_disable_all_but_primary(int card_fd, uint32_t crtc_id)
{
    drmModePlaneRes *planes = drmModeGetPlaneResources(card_fd);

    for (uint32_t i = 0; planes && i < planes->count_planes; i++) {
        drmModePlane *plane = drmModeGetPlane(card_fd, planes->planes[i]);

        if (plane && plane->crtc_id == crtc_id) {
            struct property type = plane_type(card_fd, plane->plane_id);
            if (type.id && type.value != DRM_PLANE_TYPE_PRIMARY)
                plane_disable(card_fd, plane->plane_id);
        }
        drmModeFreePlane(plane);
    }
    drmModeFreePlaneResources(planes);
}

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

int atomic_plane_commit(const struct atomic_plane *plane, const struct plane_change *changes,
                        size_t count, uint32_t flags, void *flip_data)
{
    drmModeAtomicReq *request = drmModeAtomicAlloc();
    int status = request ? 0 : -ENOMEM; /* libdrm returns a negative errno value. */

    for (size_t i = 0; i < count && status >= 0; i++)
        status = drmModeAtomicAddProperty(
            request, plane->id, plane->property_ids[changes[i].property], changes[i].value);
    if (status >= 0)
        status = drmModeAtomicCommit(plane->card_fd, request, flags, flip_data);
    drmModeAtomicFree(request);
    return -status;
}
