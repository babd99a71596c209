/* The shape in a PNG, cropped, and kept small enough to draw at any size in the frame. */
#pragma once

#include "vga/stencil.h"

struct logo;

/* Logs the cause and returns NULL on failure. */
struct logo *logo_load(const char *path);
void logo_destroy(struct logo *logo);

/* Width over height. */
float logo_aspect(const struct logo *logo);

/* Sets the cover in `area`, which must lie in the frame; the bounds are left to the caller. */
void logo_draw(const struct logo *logo, struct rect area, struct stencil *stencil);
