/* Paints a logo in its own colours, reduced to its share of the DAC. */
#pragma once

#include "sign/logo/logo.h"
#include "vga/overlay.h"

/* Sets the overlay's colours from `first_colour` on. `area` must lie inside the overlay. */
void logo_paint(const struct raster *logo, struct rect area, int first_colour,
                struct overlay *overlay);
