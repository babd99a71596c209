/* Opening DRM cards. Their numbers depend on probe order, so each node is asked what it is. */
#pragma once

#include "base/base.h"

#define CARD_NODES "/dev/dri/card*"

/* Where several cards differ, the highest status is the one that the user needs to hear of. */
enum card_status {
    CARD_ABSENT,
    CARD_RENDER_ONLY, /* The card has no KMS, like the v3d of a Pi 4. */
    CARD_DENIED,      /* We have no permission to open the card. */
    CARD_MASTER,      /* We are the card's DRM master. */
    CARD_BUSY,        /* Another program is its DRM master. */
};

/*
 * Opening a card that has no master makes us its master. Without privileges, a descriptor that was
 * opened under another master can never become master, so to try again, open the card again. The
 * caller closes *fd unless it is -1.
 */
enum card_status card_open(const char *path, int *fd);

/* Opens and closes each card that matches the glob, and returns the highest status. */
enum card_status card_probe(const char *nodes);

/* Says why a card with this status shows nothing, and what the user can do about it. */
const char *card_status_message(enum card_status status);
