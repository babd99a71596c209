/* The display's back end for DRM cards. */
#pragma once

#include "display/backend.h"

extern const struct backend kms_backend;
