/* Makes a one-colour version of a logo, so that what its colours show survives when it burns. */
#pragma once

#include "sign/logo/ground.h"

/* Changes the `coverage` from ground_find_coverage() in place. Returns false if out of memory. */
bool emblem_engrave(const struct raster *raster, struct ground ground, uint8_t *coverage);
