/* A stencil as fuel. Its shapes glow like coals, and a dark rim keeps them apart from the flames.
 */
#pragma once

#include "fire/fluid/grid.h"
#include "vga/stencil.h"

struct lettering {
    bool present;
    unsigned revision;
    struct layer vents, shape, rim;
};

/* Returns whether anything changed. `stencil` may be NULL. */
bool lettering_follow(struct lettering *lettering, const struct stencil *stencil);
