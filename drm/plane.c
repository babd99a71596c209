#include "drm/plane.h"

#include "drm/property.h"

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

void plane_disable_overlays(int card_fd, uint32_t crtc_id)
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
