/* Display modes: their names, and the choice of one from those that a connector offers. */
#pragma once

#include <xf86drmMode.h>

#include "vga/mode_request.h"

enum { MODE_NAME_SIZE = 32 };

/* Works the rate out from the timings, because `vrefresh` cannot tell 59.94 from 60. */
double mode_hertz(const drmModeModeInfo *mode);

/* Writes the name in the form that --mode takes, such as "1920x1080@59.94". */
void mode_name(const drmModeModeInfo *mode, char name[MODE_NAME_SIZE]);

/* Writes the names of the connector's modes, as many as fit. */
void mode_list(const drmModeConnector *connector, char *list, size_t size);

/* Any mode of the same size and about the same refresh rate counts. */
bool mode_is_offered(const drmModeConnector *connector, const drmModeModeInfo *mode);

/*
 * The connector must have at least one mode. `current` is the mode that is set, or NULL. Returns
 * false only if an exact request is not on offer.
 */
bool mode_choose(const drmModeConnector *connector, const drmModeModeInfo *current,
                 struct mode_request request, drmModeModeInfo *chosen);
