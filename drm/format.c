#include "drm/format.h"

#include <drm_fourcc.h>
#include <xf86drm.h>

#include "drm/plane.h"

static const struct kms_format formats[] = {
    {"xrgb8888", DRM_FORMAT_XRGB8888, PIXELS_XRGB8888},
    {"rgb565", DRM_FORMAT_RGB565, PIXELS_RGB565},
    {"xbgr8888", DRM_FORMAT_XBGR8888, {4, .red = {0, 8}, .green = {8, 8}, .blue = {16, 8}}},
    {"rgb888", DRM_FORMAT_RGB888, {3, .red = {16, 8}, .green = {8, 8}, .blue = {0, 8}}},
    {"bgr888", DRM_FORMAT_BGR888, {3, .red = {0, 8}, .green = {8, 8}, .blue = {16, 8}}},
    {"bgr565", DRM_FORMAT_BGR565, {2, .red = {0, 5}, .green = {5, 6}, .blue = {11, 5}}},
};

/* Returns NULL for a format that we cannot draw. */
static const struct kms_format *find_format(uint32_t fourcc)
{
    for (size_t i = 0; i < COUNT(formats); i++) {
        if (formats[i].fourcc == fourcc)
            return &formats[i];
    }
    return NULL;
}

/*
 * An SPI panel's driver lists first the format that goes over the wire, and converts any other on
 * the CPU. It may state no preferred depth. On other cards the order of the list means nothing.
 */
static const struct kms_format *first_of_plane(int card_fd, uint32_t crtc_id)
{
    uint32_t plane_id = plane_find_primary(card_fd, crtc_id);
    drmModePlane *plane = plane_id ? drmModeGetPlane(card_fd, plane_id) : NULL;
    const struct kms_format *format = NULL;

    for (uint32_t i = 0; plane && i < plane->count_formats && !format; i++)
        format = find_format(plane->formats[i]);
    drmModeFreePlane(plane);
    return format;
}

static const struct kms_format *of_preferred_depth(int card_fd)
{
    uint64_t depth = 0;

    drmGetCap(card_fd, DRM_CAP_DUMB_PREFERRED_DEPTH, &depth);
    return find_format(depth == 16 ? DRM_FORMAT_RGB565 : DRM_FORMAT_XRGB8888);
}

int format_choices(int card_fd, const struct connector *connector, uint32_t crtc_id,
                   enum format_request request,
                   const struct kms_format *choices[FORMAT_CHOICES_MAX])
{
    const struct kms_format *xrgb8888 = find_format(DRM_FORMAT_XRGB8888);
    const struct kms_format *rgb565 = find_format(DRM_FORMAT_RGB565);

    if (request != FORMAT_AS_CARD) {
        choices[0] = request == FORMAT_RGB565 ? rgb565 : xrgb8888;
        return 1;
    }

    const struct kms_format *native =
        connector_is_spi(connector) ? first_of_plane(card_fd, crtc_id) : NULL;
    choices[0] = native ? native : of_preferred_depth(card_fd);
    choices[1] = choices[0] == xrgb8888 ? rgb565 : xrgb8888;
    return 2;
}
