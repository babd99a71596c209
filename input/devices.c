#include "input/devices.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "log.h"

static const nanoseconds STUCK_AFTER = 2 * SECOND;
static const nanoseconds GRAB_RETRY = 10 * MILLISECOND;

struct device *device_create(const char *path, nanoseconds now)
{
    struct device *device = calloc(1, sizeof *device);

    if (!device)
        return NULL;
    snprintf(device->path, sizeof device->path, "%s", path);
    device->fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);

    int error = device->fd < 0 ? errno : -libevdev_new_from_fd(device->fd, &device->evdev);
    if (error) {
        device_destroy(device);
        errno = error;
        return NULL;
    }
    device->traits = traits_of(device->evdev);
    sense_init(&device->sense, device->evdev, now);
    return device;
}

void device_destroy(struct device *device)
{
    if (!device)
        return;
    libevdev_free(device->evdev);
    if (device->fd >= 0)
        close(device->fd);
    free(device);
}

static bool is_open(const struct devices *devices, const char *path)
{
    for (int i = 0; i < devices->count; i++) {
        if (strcmp(devices->all[i]->path, path) == 0)
            return true;
    }
    return false;
}

void devices_scan(struct devices *devices, nanoseconds now)
{
    glob_t found = {0};

    /* A new device may have the name of one that has gone. */
    for (int i = devices->count - 1; i >= 0; i--)
        devices_dispatch(devices, devices->all[i]->fd, now);
    devices->denied = false;
    glob(DEVICE_NODES, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc && devices->count < DEVICES_MAX; i++) {
        if (is_open(devices, found.gl_pathv[i]))
            continue;

        struct device *device = device_create(found.gl_pathv[i], now);
        devices->denied |= !device && (errno == EACCES || errno == EPERM);
        if (device && !device->traits.passed_over) {
            log_verbose("%s: %s (%s)", device->path, libevdev_get_name(device->evdev),
                        device->traits.kind);
            devices->all[devices->count++] = device;
        } else {
            device_destroy(device);
        }
    }
    globfree(&found);
}

void devices_finish(struct devices *devices)
{
    while (devices->count)
        device_destroy(devices->all[--devices->count]);
}

/* Returns false if the device has gone. */
static bool drain(struct device *device, struct listener listener, nanoseconds now)
{
    unsigned flags = LIBEVDEV_READ_FLAG_NORMAL;

    /* Keys of a device that we do not hold reach us through the VT, or are not meant for us. */
    if (device->grab != GRAB_HELD)
        listener.act = NULL;
    for (;;) {
        struct input_event event;
        int status = libevdev_next_event(device->evdev, flags, &event);

        /* After dropped events, libevdev makes up those that lead to the true state. */
        if (status == -EAGAIN && flags == LIBEVDEV_READ_FLAG_SYNC) {
            flags = LIBEVDEV_READ_FLAG_NORMAL;
            continue;
        }
        if (status < 0)
            return status == -EAGAIN;
        if (status == LIBEVDEV_READ_STATUS_SYNC)
            flags = LIBEVDEV_READ_FLAG_SYNC;
        sense_event(&device->sense, &event, now, &listener);
    }
}

void devices_dispatch(struct devices *devices, int fd, nanoseconds now)
{
    for (int i = 0; i < devices->count; i++) {
        struct device *device = devices->all[i];
        if (device->fd != fd || drain(device, devices->listener, now))
            continue;

        log_verbose("%s has gone", device->path);
        devices->all[i] = devices->all[--devices->count];
        device_destroy(device);
        devices->listener.notice(devices->listener.context, ACTIVITY_RELEASE);
    }
}

static nanoseconds try_grab(struct device *device, nanoseconds now)
{
    nanoseconds stuck_at = device->sense.last_press + STUCK_AFTER;

    if (device->grab != GRAB_NONE || device->traits.is_power_button)
        return NEVER;
    if (sense_is_held(&device->sense) && now < stuck_at)
        return stuck_at;
    if (device->traits.is_keyboard && libevdev_has_event_pending(device->evdev) > 0)
        return now + GRAB_RETRY; /* that may be a press */

    sense_forget_held(&device->sense);
    device->grab = libevdev_grab(device->evdev, LIBEVDEV_GRAB) == 0 ? GRAB_HELD : GRAB_REFUSED;
    if (device->grab == GRAB_REFUSED)
        log_verbose("%s: another program has grabbed it", device->path);
    return NEVER;
}

nanoseconds devices_grab(struct devices *devices, nanoseconds now)
{
    nanoseconds deadline = NEVER;

    for (int i = 0; i < devices->count; i++)
        deadline = earlier(deadline, try_grab(devices->all[i], now));
    return deadline;
}

void devices_ungrab(struct devices *devices)
{
    for (int i = 0; i < devices->count; i++) {
        if (devices->all[i]->grab == GRAB_HELD)
            libevdev_grab(devices->all[i]->evdev, LIBEVDEV_UNGRAB);
        devices->all[i]->grab = GRAB_NONE;
    }
}

bool devices_are_held(const struct devices *devices)
{
    for (int i = 0; i < devices->count; i++) {
        if (devices->all[i]->grab == GRAB_HELD && sense_is_held(&devices->all[i]->sense))
            return true;
    }
    return false;
}

bool devices_offer_way_out(const struct devices *devices, bool any_input)
{
    for (int i = 0; i < devices->count; i++) {
        const struct traits *traits = &devices->all[i]->traits;
        if (traits->is_keyboard || (any_input && traits->pointing && !traits->is_cec))
            return true;
    }
    return false;
}
