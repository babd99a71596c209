/* Which way up a monitor is mounted, for --rotate auto. */
#pragma once

#include "drm/connector.h"

/*
 * How far the picture must turn clockwise to be upright, in degrees: as the panel's orientation
 * says, or else as the console is turned. Call it before our first modeset on the connector.
 */
int upright_rotation(int card_fd, const struct connectors *connectors,
                     const struct connector *connector);
