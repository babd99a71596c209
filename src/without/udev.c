/*
 * Without libudev, a timer looks at the device nodes and at the connectors' status in sysfs. Only
 * a difference is reported, because probing a monitor blocks and may flicker.
 */
#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "base/log.h"
#include "input/touch_map.h"
#include "system/hotplug.h"
#include "without/stand_in.h"

enum { LOOK_SECONDS = 2 };

/* A node that is made again, or that gets its permissions late, has a new change time. */
static uint64_t stamp_node(const char *path)
{
    struct stat node = {0};

    stat(path, &node);
    return node.st_ino + (uint64_t)node.st_ctim.tv_sec * SECOND + (uint64_t)node.st_ctim.tv_nsec;
}

/* The first letter tells "connected", "disconnected" and "unknown" apart. */
static uint64_t stamp_status(const char *path)
{
    FILE *file = fopen(path, "re");
    int letter = file ? fgetc(file) : 0;

    if (file)
        fclose(file);
    return (uint64_t)letter;
}

static uint64_t stamp_all(const char *pattern, uint64_t (*stamp_one)(const char *path))
{
    glob_t paths = {0};
    uint64_t stamp = 0;

    glob(pattern, 0, NULL, &paths);
    for (size_t i = 0; i < paths.gl_pathc; i++)
        stamp = stamp * 31 + stamp_one(paths.gl_pathv[i]);
    globfree(&paths);
    return stamp;
}

struct hotplug_changes hotplug_read(struct hotplug *hotplug)
{
    uint64_t displays = stamp_all("/dev/dri/card*", stamp_node) +
                        stamp_all("/dev/fb*", stamp_node) +
                        stamp_all("/sys/class/drm/card*-*/status", stamp_status);
    uint64_t inputs =
        stamp_all("/dev/input/event*", stamp_node) + stamp_all("/dev/cec*", stamp_node);
    struct hotplug_changes changes = {.displays = displays != hotplug->displays_stamp,
                                      .inputs = inputs != hotplug->inputs_stamp};

    hotplug->displays_stamp = displays;
    hotplug->inputs_stamp = inputs;
    /* Setting the timer also clears its expiry. */
    timerfd_settime(hotplug->fd, 0, &(struct itimerspec){.it_value.tv_sec = LOOK_SECONDS}, NULL);
    return changes;
}

void hotplug_init(struct hotplug *hotplug)
{
    hotplug->fd = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    if (hotplug->fd < 0)
        log_notice("there is no timer; devices that are plugged in later will go unnoticed");
    hotplug_read(hotplug);
}

void hotplug_finish(struct hotplug *hotplug)
{
    if (hotplug->fd > 0)
        close(hotplug->fd);
}

struct touch_map touch_map_from_udev(int device_fd)
{
    return TOUCH_MAP_IDENTITY;
}
