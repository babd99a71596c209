/* Brings a set of cards and outputs into line with the hardware that is present now. */
#pragma once

#include "drm/display_types.h"
#include "drm/output_set.h"

/*
 * Removes the cards and monitors that have gone, opens the cards that are new, and creates an
 * output for each monitor that lacks one. Outputs that are still valid are left running.
 */
struct scan_result discover_outputs(struct output_set *set, const struct display_setup *setup,
                                    enum probing probing);
