/* Classifies an evdev device by the keys, axes and properties that it advertises. */
#pragma once

#include <libevdev/libevdev.h>

#include "base/base.h"

enum pointer_type {
    POINTER_NONE,
    POINTER_MOUSE,
    POINTER_TOUCHPAD,
    POINTER_ABSOLUTE,     /* A single-touch screen, a pen, or a virtual machine's tablet. */
    POINTER_MULTITOUCH_A, /* A touch screen with the kernel's older multitouch protocol. */
    POINTER_MULTITOUCH_B, /* One with the present protocol, which has a slot for each finger. */
    POINTER_JOYSTICK,
};

struct device_kind {
    const char *name;        /* As `--list inputs` prints it, such as "keyboard". */
    const char *skip_reason; /* Why its events are no sign of a user, or NULL if they are. */
    enum pointer_type pointer;
    bool is_cec;          /* An HDMI port's node, which exists whether or not a remote does. */
    bool is_keyboard;     /* A full keyboard, which is sure to have a quit key. */
    bool is_power_button; /* The machine's own, which is never grabbed so that it keeps working. */
};

/* The strings in the result are constants. */
struct device_kind device_kind_of(const struct libevdev *evdev);
