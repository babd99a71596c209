/* The planes of a card: the layers that a CRTC blends into its picture. */
#pragma once

#include "base/base.h"

/* The primary plane that a legacy modeset on the CRTC uses, or 0 if there is none. */
uint32_t plane_find_primary(int card_fd, uint32_t crtc_id);

void plane_disable(int card_fd, uint32_t plane_id);

/* Disables each plane on the CRTC but the primary one. */
void plane_disable_overlays(int card_fd, uint32_t crtc_id);
