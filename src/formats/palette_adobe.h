/* Adobe's swatch files: Swatch Exchange (.ase) and Photoshop's colour swatches (.aco). */
#pragma once

#include "formats/bytes.h"
#include "formats/colour_list.h"

/* An .aco file has no signature, so this goes by whether its counts match its size. */
bool palette_adobe_is_aco(struct bytes file);

/* These append to `list`. On failure they log `name` and the cause, and return false. */
bool palette_adobe_read_aco(const char *name, struct bytes file, struct colour_list *list);
bool palette_adobe_read_ase(const char *name, struct bytes file, struct colour_list *list);
