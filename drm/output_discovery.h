/* Brings a set of cards and outputs into line with the hardware that is present now. */
#pragma once

#include "display/output_set.h"

/* The KMS back end's `scan`. */
struct scan_result discover_outputs(struct output_set *set, const struct display_source *source,
                                    const struct display_setup *setup, enum probing probing);
