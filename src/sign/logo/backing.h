/* Keeps a dark logo legible on a dark wall, without changing its colours. */
#pragma once

#include "sign/logo/raster.h"

/*
 * If much of the logo's outline is dark, replaces the raster by a larger one with something pale
 * behind the logo. `was_on_white` says that the logo was designed for a white ground. Returns false
 * if out of memory.
 */
bool backing_add(struct raster *logo, bool was_on_white);
