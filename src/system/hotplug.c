#include "system/hotplug.h"

#include <errno.h>
#include <libudev.h>
#include <string.h>

#include "base/log.h"

void hotplug_init(struct hotplug *hotplug)
{
    hotplug->udev = udev_new();
    hotplug->monitor = udev_monitor_new_from_netlink(hotplug->udev, "udev");
    if (hotplug->monitor &&
        udev_monitor_filter_add_match_subsystem_devtype(hotplug->monitor, "drm", NULL) >= 0 &&
        udev_monitor_filter_add_match_subsystem_devtype(hotplug->monitor, "graphics", NULL) >= 0 &&
        udev_monitor_filter_add_match_subsystem_devtype(hotplug->monitor, "input", NULL) >= 0 &&
        udev_monitor_filter_add_match_subsystem_devtype(hotplug->monitor, "cec", NULL) >= 0 &&
        udev_monitor_enable_receiving(hotplug->monitor) >= 0) {
        hotplug->fd = udev_monitor_get_fd(hotplug->monitor);
        return;
    }
    hotplug->fd = -1;
    log_notice("cannot listen to udev; devices that are plugged in later will go unnoticed");
    hotplug->monitor = udev_monitor_unref(hotplug->monitor);
}

void hotplug_finish(struct hotplug *hotplug)
{
    udev_monitor_unref(hotplug->monitor);
    udev_unref(hotplug->udev);
}

struct hotplug_changes hotplug_read(struct hotplug *hotplug)
{
    struct hotplug_changes changes = {0};
    struct udev_device *device;

    /* Any change counts: not every event that matters carries HOTPLUG=1. */
    while ((device = udev_monitor_receive_device(hotplug->monitor))) {
        const char *subsystem = udev_device_get_subsystem(device);

        if (subsystem && udev_device_get_devnode(device)) {
            changes.displays |= strcmp(subsystem, "drm") == 0 || strcmp(subsystem, "graphics") == 0;
            changes.inputs |= strcmp(subsystem, "input") == 0 || strcmp(subsystem, "cec") == 0;
        }
        udev_device_unref(device);
    }
    if (errno == ENOBUFS) /* Events were lost. */
        changes.displays = changes.inputs = true;
    return changes;
}
