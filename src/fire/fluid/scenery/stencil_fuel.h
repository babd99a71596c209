/* A stencil as fuel. Its shapes glow like coals, and shade the flames around them. */
#pragma once

#include "fire/fluid/grid/grid.h"
#include "vga/stencil.h"

struct lettering {
    bool present;
    unsigned revision;
    struct layer shape;
    struct layer shade; /* how far flames are dimmed, so that they do not fill in the letters */
};

/* `stencil` may be NULL. */
void lettering_follow(struct lettering *lettering, const struct stencil *stencil);
