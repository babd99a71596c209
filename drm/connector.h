/* A card's connectors, and which of them have a monitor that should show the fire. */
#pragma once

#include <xf86drmMode.h>

#include "display/display_types.h"

/* The kernel allows a card no more than 32 connectors. */
enum { CONNECTORS_MAX = 32 };

enum { CONNECTOR_NAME_SIZE = 32 };

struct connector {
    drmModeConnector *state;
    char name[CONNECTOR_NAME_SIZE]; /* The name is the kernel's, such as "HDMI-A-1". */
    uint32_t crtc_id;               /* A connector that no CRTC drives has 0. */
    uint32_t possible_crtcs;        /* Bit i stands for resources->crtcs[i]. */
    const char *skip_reason;        /* A connector that we use has no reason to skip it. */
};

/* A snapshot of a card's connectors owns the libdrm objects in it. */
struct connectors {
    drmModeRes *resources;
    struct connector all[CONNECTORS_MAX];
    int count;
};

/*
 * `requested` names the only connector to use, or is empty for all. Returns false if the card has
 * gone. Call connectors_free() in either case.
 */
bool connectors_read(struct connectors *connectors, int card_fd, const char *requested,
                     enum probing probing);
void connectors_free(struct connectors *connectors);

/* Returns false if the card has no connector with this id. */
bool connector_read_name(int card_fd, uint32_t id, char name[CONNECTOR_NAME_SIZE]);

/*
 * Returns the degrees clockwise that make a picture upright, as the panel's orientation says or
 * else as the console is turned. Call it before our first modeset on the connector.
 */
int connector_rotation(int card_fd, const struct connectors *connectors,
                       const struct connector *connector);

bool connector_link_is_bad(int card_fd, const struct connector *connector);
bool connector_is_built_in(const struct connector *connector);
bool connector_is_spi(const struct connector *connector);
bool connector_is_analogue_tv(const struct connector *connector);
