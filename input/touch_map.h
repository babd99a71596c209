/*
 * How a touch panel's coordinates relate to the picture. Usually they are those of the panel as it
 * is scanned out, and must be turned as the picture is. But an owner who has rotated the console
 * may have turned them already, with udev's calibration matrix or in the device tree.
 */
#pragma once

#include "input/action.h"

/* The map is affine, between points that run from 0 to 1 on each axis. */
struct touch_map {
    /* As in libinput, the new x is the first row times (x, y, 1), and the new y the second. */
    float matrix[2][3];
    bool is_upright; /* The result is as the viewer sees it, and needs no further turn. */
};

#define TOUCH_MAP_IDENTITY ((struct touch_map){.matrix = {{1, 0, 0}, {0, 1, 0}}})

/* A zeroed struct stands for --touch-rotate auto. */
struct touch_rotation {
    bool is_given;
    int degrees; /* The picture is turned this far clockwise against the touch coordinates. */
};

/*
 * Reads the six numbers of a LIBINPUT_CALIBRATION_MATRIX. A matrix that swaps or reverses an axis
 * counts as making touches upright. Returns false, and leaves *map alone, for any other text.
 */
bool touch_map_parse(const char *text, struct touch_map *map);

/* Returns the calibration that udev has for an open evdev device, or else the identity. */
struct touch_map touch_map_from_udev(int device_fd);

/* A given rotation replaces a calibration that turns touches, and follows one that does not. */
struct touch_map touch_map_with_rotation(struct touch_map calibration,
                                         struct touch_rotation rotation);

/* Maps the position and the movement of an ACTION_POINT. */
struct action touch_map_apply(const struct touch_map *map, struct action point);
