/* A PNG that shows a palette as a strip or a grid of swatches. */
#pragma once

#include "formats/bytes.h"
#include "formats/colour_list.h"

/* Appends the swatches in reading order. On failure it logs `name` and the cause. */
bool palette_swatches_read(const char *name, struct bytes file, struct colour_list *list);
