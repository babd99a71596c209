/* The display's back end for DRM cards: it finds monitors, and gives each a CRTC and a mode. */
#pragma once

#include "display/backend.h"

extern const struct backend kms_backend;
