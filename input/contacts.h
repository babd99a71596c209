/* Where the fingers are on a touch panel, whichever protocol it speaks. */
#pragma once

#include <libevdev/libevdev.h>

#include "base/base.h"

/* Further fingers are ignored. */
enum { CONTACTS_MAX = 10 };

/* A finger, a pen or an absolute pointer. */
struct contact {
    bool down;
    float x, y; /* From 0 to 1 across and down the panel. */
};

/* The position on ABS_X and ABS_Y. The caller knows from the buttons whether it is down. */
struct contact contact_from_axes(const struct libevdev *evdev, bool down);

/* Type B multitouch: the contact in one of the device's slots. */
struct contact contact_from_slot(const struct libevdev *evdev, unsigned slot);

/* The axis's maximum less its minimum, in the device's units. */
double axis_range(const struct libevdev *evdev, unsigned axis);
