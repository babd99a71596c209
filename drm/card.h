/* Finding cards. Their numbers follow probe order, so each node is asked what it is. */
#pragma once

#include "base/base.h"

#define CARD_NODES "/dev/dri/card*"

/* From the least to the most telling, for when cards differ. */
enum card_status { CARD_ABSENT, CARD_RENDER_ONLY, CARD_DENIED, CARD_MASTER, CARD_BUSY };

/*
 * Opening a card that has no master makes us its master, and a descriptor opened under another
 * master can never become one: to try again, open again. The caller closes *fd unless it is -1.
 */
enum card_status card_open(const char *path, int *fd);

/* Opens and closes each card that matches the glob, and returns the most telling status. */
enum card_status card_probe(const char *nodes);

/* The cause and the cure. */
const char *card_status_message(enum card_status status);

/* Takes the last owner's cursor, overlays, plane rotation and colour tables off a CRTC. */
void card_clear_crtc(int card, uint32_t crtc_id);
