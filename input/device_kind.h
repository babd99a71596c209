/* Classifies an evdev device by the keys, axes and properties that it advertises. */
#pragma once

#include <libevdev/libevdev.h>

#include "input/action.h"

enum pointer_type {
    POINTER_NONE,
    POINTER_MOUSE,
    POINTER_TOUCHPAD,
    POINTER_ABSOLUTE,     /* A single-touch screen, a pen and a VM's tablet are absolute. */
    POINTER_MULTITOUCH_A, /* The touch screen speaks the kernel's older multitouch protocol. */
    POINTER_MULTITOUCH_B, /* The touch screen has a slot for each finger. */
    POINTER_JOYSTICK,
};

struct device_kind {
    const char *name;        /* `--list inputs` prints this name, such as "keyboard". */
    const char *skip_reason; /* A device is skipped if its events are no sign of a user. */
    enum pointer_type pointer;
    enum key_device keys;
    bool is_cec;          /* An HDMI port has such a node whether or not there is a remote. */
    bool is_keyboard;     /* Only a full keyboard counts, since it is sure to have a quit key. */
    bool is_power_button; /* The machine's own button is never grabbed, so that it keeps working. */
};

/* The strings in the result are constants. */
struct device_kind device_kind_of(const struct libevdev *evdev);
