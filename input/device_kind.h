/* What an evdev device is, going by what it says that it can do. */
#pragma once

#include <libevdev/libevdev.h>

#include "base/base.h"

enum pointing {
    POINTS_NOT,
    POINTS_MOUSE,
    POINTS_TOUCHPAD,
    POINTS_ABSOLUTE, /* a single-touch screen, a pen, a virtual machine's tablet */
    POINTS_MULTITOUCH,
    POINTS_JOYSTICK,
};

struct device_kind {
    const char *kind;        /* in words */
    const char *skip_reason; /* why it says nothing about a user; or NULL */
    enum pointing pointing;
    bool is_cec;          /* an HDMI port, which is there whether or not a remote is */
    bool is_keyboard;     /* one that is sure to have a quit key */
    bool is_power_button; /* never grabbed, so that it keeps working */
};

struct device_kind device_kind_of(const struct libevdev *evdev);
