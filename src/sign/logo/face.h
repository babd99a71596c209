/* Tells the face of a mascot from the mark on a badge. */
#pragma once

#include "sign/logo/regions.h"

/* `features` is the map of the mark on `body`. `labels` is a map that is overwritten. */
bool face_recognise(const struct map_tools *tools, struct region body, const bool *features,
                    int *labels);
