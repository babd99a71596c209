/* A logo without its ground, cropped, and reduced to a size that is quick to draw from. */
#pragma once

#include "sign/logo/raster.h"
#include "vga/stencil.h"

enum logo_use {
    LOGO_SHAPE,   /* Only the alpha counts. It is the shape that burns. */
    LOGO_COLOURS, /* It is shown as designed, on a pale backing if it is dark. */
};

struct logo {
    struct raster raster; /* It has no pixels if there is no logo. */
};

/* Logs the cause and returns false on failure. Call logo_finish() in either case. */
bool logo_load(struct logo *logo, const char *path, enum logo_use use);
void logo_finish(struct logo *logo);

/* Returns the width divided by the height. */
float logo_aspect(const struct logo *logo);

/* Sets the coverage in `area`, which must lie in the frame, and adds that to the bounds. */
void logo_draw_shape(const struct logo *logo, struct rect area, struct stencil *stencil);
