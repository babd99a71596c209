/*
 * A card's connectors as sysfs shows them. Opening the card instead could make us its master for a
 * moment, and a compositor that starts in that moment would fail.
 */
#pragma once

#include "display/backend.h"

/* The list_connectors operation of struct backend. A connector of unknown status has a monitor. */
void sysfs_list_connectors(const struct display_source *source, const char *node,
                           connector_visitor *visit, void *context);
