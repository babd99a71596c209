/* News of cards, monitors and input devices, after udev has set their permissions. */
#pragma once

#include <stdbool.h>

struct hotplug {
    struct udev *udev;
    struct udev_monitor *monitor;
};

struct hotplug_news {
    bool displays, inputs;
};

/* Start before the first scan, or a device could slip between the two. Logs a failure. */
void hotplug_init(struct hotplug *hotplug);
void hotplug_finish(struct hotplug *hotplug);

/* What to poll for, or -1. */
int hotplug_fd(const struct hotplug *hotplug);
struct hotplug_news hotplug_read(struct hotplug *hotplug);
