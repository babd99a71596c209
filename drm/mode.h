/* Display modes: what the user wishes for, and which of a connector's modes that is. */
#pragma once

#include <xf86drmMode.h>

#include "vga/mode_request.h"

enum { MODE_NAME_SIZE = 32 };

/* As --mode takes it, such as "1920x1080@59.94". */
void mode_name(const drmModeModeInfo *mode, char name[MODE_NAME_SIZE]);

/* All the connector's modes by name, as far as there is room. */
void mode_list(const drmModeConnector *connector, char *list, size_t size);

bool mode_is_offered(const drmModeConnector *connector, const drmModeModeInfo *mode);

/*
 * For a connector with at least one mode. `current` may be NULL. Returns NULL only if an exact
 * wish is not on offer.
 */
const drmModeModeInfo *mode_choose(const drmModeConnector *connector,
                                   const drmModeModeInfo *current, struct mode_request wish);
