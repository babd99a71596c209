/* Where the solid fuel lets its vapour into one sheet of gas. */
#pragma once

#include "fire/fluid/grid/grid.h"

struct vent_map {
    uint8_t opening[GAS_ROWS_MAX][GRID_WIDTH_MAX]; /* 0 is shut, and 255 fully open. */
    tile_set tiles[GAS_ROWS_MAX];                  /* those that have any opening */
};
