/* Reports cards, monitors and input devices that come or go, once udev has set permissions. */
#pragma once

#include "base/base.h"

struct hotplug {
    int fd; /* The caller polls this, which may be -1. */
    struct udev *udev;
    struct udev_monitor *monitor;
    uint64_t displays_stamp, inputs_stamp; /* Only the stand-in for libudev uses these. */
};

struct hotplug_changes {
    bool displays;
    bool inputs; /* CEC adapters count as inputs. */
};

/* Start before the first scan, or a device could slip between the two. Logs a failure. */
void hotplug_init(struct hotplug *hotplug);
void hotplug_finish(struct hotplug *hotplug);

/* Drains the waiting events, and says what must be scanned again. */
struct hotplug_changes hotplug_read(struct hotplug *hotplug);
