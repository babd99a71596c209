/*
 * A card's connectors as sysfs shows them. Opening the card instead could make us its master for a
 * moment, and a compositor that starts in that moment would fail.
 */
#pragma once

#include "display/backend.h"

/* A connector of unknown status counts as having a monitor. */
void sysfs_list_connectors(const struct display_source *source, const char *node,
                           connector_visitor *visit, void *context);
