/* What is on a card's connectors, and whether it is a screen for us. */
#pragma once

#include <xf86drmMode.h>

#include "base/base.h"

enum { CONNECTORS_MAX = 32, CONNECTOR_NAME_SIZE = 32 };

struct connector {
    drmModeConnector *state;
    char name[CONNECTOR_NAME_SIZE]; /* such as HDMI-A-1 */
    uint32_t crtc_id;               /* that drives it now, or 0 */
    uint32_t possible_crtcs;
    const char *skip_reason; /* the reason, or NULL if it should show the fire */
};

struct connectors {
    drmModeRes *resources;
    struct connector all[CONNECTORS_MAX];
    int count;
};

enum probing {
    PROBE_NONE,    /* what the kernel knows already */
    PROBE_UNKNOWN, /* also ask monitors whose modes it does not know */
    PROBE_ALL,     /* slow, and may flicker */
};

/* `chosen` is a name, or NULL for all. False if the card has gone. Free them in either case. */
bool connectors_read(struct connectors *connectors, int card, const char *chosen,
                     enum probing probing);
void connectors_free(struct connectors *connectors);

/* How far the picture must turn clockwise to be upright on this panel, in degrees. */
int connector_rotation(int card, const struct connector *connector);
bool connector_link_is_bad(int card, const struct connector *connector);
bool connector_is_built_in(const struct connector *connector);
bool connector_is_analogue_tv(const struct connector *connector);
