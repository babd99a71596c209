/* Identifies a monitor in the way that a sound card's HDMI or DisplayPort output does. */
#pragma once

#include "base/base.h"

#define DRM_CLASS_FOLDER "/sys/class/drm"

enum { MONITOR_MODEL_SIZE = 4 };

struct monitor_id {
    const char *connector;             /* The caller owns the name. */
    uint8_t model[MONITOR_MODEL_SIZE]; /* A model is the EDID's manufacturer and product codes. */
    /* This many monitors of the same model are on connectors that sort earlier. */
    int twins_before;
};

/*
 * `connector` is a name such as "HDMI-A-1". Returns false unless `drm_folder` has an EDID for it
 * which says that the monitor takes sound. The kernel has it cached, so the monitor is not asked.
 */
bool monitor_id_read(const char *drm_folder, const char *connector, struct monitor_id *id);
