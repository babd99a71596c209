#include "drm/card.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#include "drm/property.h"

enum card_status card_open(const char *path, int *fd)
{
    *fd = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (*fd < 0)
        return errno == EACCES || errno == EPERM ? CARD_DENIED : CARD_ABSENT;
    if (!drmIsKMS(*fd))
        return CARD_RENDER_ONLY;
    return drmIsMaster(*fd) ? CARD_MASTER : CARD_BUSY;
}

enum card_status card_probe(const char *nodes)
{
    enum card_status highest = CARD_ABSENT;
    glob_t found = {0};

    glob(nodes, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        int fd;
        highest = max_int(highest, card_open(found.gl_pathv[i], &fd));
        if (fd >= 0)
            close(fd);
    }
    globfree(&found);
    return highest;
}

const char *card_status_message(enum card_status status)
{
    switch (status) {
    case CARD_ABSENT:
        return "there is no graphics card";
    case CARD_RENDER_ONLY:
        return "the graphics card has no display side";
    case CARD_DENIED:
        return "no permission for the graphics card: join the group video and log in again";
    case CARD_BUSY:
        return "another program holds the graphics card: stop it, log in on a free VT, or run "
               "sudo kmsfire --output kms";
    case CARD_MASTER:
        break;
    }
    return "no monitor is connected";
}

static void clear_plane(int card_fd, uint32_t plane_id, uint32_t crtc_id)
{
    drmModePlane *plane = drmModeGetPlane(card_fd, plane_id);

    if (plane && plane->crtc_id == crtc_id) {
        struct property type = property_get(card_fd, plane_id, DRM_MODE_OBJECT_PLANE, "type");
        if (type.id && type.value == DRM_PLANE_TYPE_PRIMARY) /* fbcon may have turned it over */
            property_set(card_fd, plane_id, DRM_MODE_OBJECT_PLANE, "rotation", DRM_MODE_ROTATE_0);
        else if (type.id)
            drmModeSetPlane(card_fd, plane_id, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    }
    drmModeFreePlane(plane);
}

static void clear_gamma(int card_fd, uint32_t crtc_id)
{
    property_set(card_fd, crtc_id, DRM_MODE_OBJECT_CRTC, "DEGAMMA_LUT", 0);
    property_set(card_fd, crtc_id, DRM_MODE_OBJECT_CRTC, "CTM", 0);
    if (property_set(card_fd, crtc_id, DRM_MODE_OBJECT_CRTC, "GAMMA_LUT", 0))
        return;

    drmModeCrtc *crtc = drmModeGetCrtc(card_fd, crtc_id);
    uint32_t size = crtc ? (uint32_t)crtc->gamma_size : 0;
    uint16_t *linear = size > 1 ? calloc(size, sizeof *linear) : NULL;
    if (linear) {
        for (uint32_t i = 0; i < size; i++)
            linear[i] = (uint16_t)(i * UINT16_MAX / (size - 1));
        drmModeCrtcSetGamma(card_fd, crtc_id, size, linear, linear, linear);
    }
    free(linear);
    drmModeFreeCrtc(crtc);
}

/* Each call may fail, and only means that the driver has no such thing to clear. */
void card_clear_crtc(int card_fd, uint32_t crtc_id)
{
    drmModeSetCursor(card_fd, crtc_id, 0, 0, 0);
    drmSetClientCap(card_fd, DRM_CLIENT_CAP_UNIVERSAL_PLANES, 1);

    drmModePlaneRes *planes = drmModeGetPlaneResources(card_fd);
    for (uint32_t i = 0; planes && i < planes->count_planes; i++)
        clear_plane(card_fd, planes->planes[i], crtc_id);
    drmModeFreePlaneResources(planes);
    clear_gamma(card_fd, crtc_id);
}
