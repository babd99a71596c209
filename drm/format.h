/* The DRM pixel formats that we can draw, and which of them to ask a card for. */
#pragma once

#include "drm/connector.h"

struct kms_format {
    const char *name;
    uint32_t fourcc;
    struct pixel_format pixels;
};

enum { FORMAT_CHOICES_MAX = 2 };

/* Fills in the formats to try for a monitor, the best first, and returns their number. */
int format_choices(int card_fd, const struct connector *connector, uint32_t crtc_id,
                   enum format_request request,
                   const struct kms_format *choices[FORMAT_CHOICES_MAX]);
