#include "input/devices.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <string.h>
#include <unistd.h>

#include "base/log.h"

static const nanoseconds STUCK_AFTER = 2 * SECOND;
static const nanoseconds GRAB_RETRY = 10 * MILLISECOND;

bool device_init(struct device *device, const char *path, nanoseconds now)
{
    *device = (struct device){.fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC)};
    if (device->fd < 0)
        return false;

    int error = -libevdev_new_from_fd(device->fd, &device->evdev);
    if (error) {
        close(device->fd);
        errno = error;
        return false;
    }
    snprintf(device->path, sizeof device->path, "%s", path);
    device->traits = device_kind_of(device->evdev);
    sense_init(&device->sense, device->evdev, now);
    return true;
}

void device_finish(struct device *device)
{
    libevdev_free(device->evdev);
    close(device->fd);
}

static void add_device(struct devices *devices, const char *path, nanoseconds now)
{
    struct device *device = &devices->all[devices->count];

    if (!device_init(device, path, now)) {
        devices->denied |= errno == EACCES || errno == EPERM;
    } else if (device->traits.skip_reason) {
        libevdev_free(device->evdev);
        if (devices->spare_count == DEVICES_MAX)
            devices_close_unused(devices);
        devices->spare_fds[devices->spare_count++] = device->fd;
    } else {
        log_verbose("%s: %s (%s)", path, libevdev_get_name(device->evdev), device->traits.kind);
        devices->count++;
    }
}

static bool is_open(const struct devices *devices, const char *path)
{
    for (int i = 0; i < devices->count; i++) {
        if (strcmp(devices->all[i].path, path) == 0)
            return true;
    }
    return false;
}

void devices_scan(struct devices *devices, nanoseconds now)
{
    glob_t found = {0};

    /* A new device may have the name of one that has gone. */
    for (int i = devices->count - 1; i >= 0; i--)
        devices_dispatch(devices, devices->all[i].fd, now);
    devices->denied = false;
    glob(DEVICE_NODES, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc && devices->count < DEVICES_MAX; i++) {
        if (!is_open(devices, found.gl_pathv[i]))
            add_device(devices, found.gl_pathv[i], now);
    }
    globfree(&found);
}

void devices_close_unused(struct devices *devices)
{
    while (devices->spare_count)
        close(devices->spare_fds[--devices->spare_count]);
}

void devices_finish(struct devices *devices)
{
    devices_close_unused(devices);
    while (devices->count)
        device_finish(&devices->all[--devices->count]);
}

/* Returns false if the device has gone. */
static bool drain(struct device *device, struct input_listener listener, nanoseconds now)
{
    unsigned flags = LIBEVDEV_READ_FLAG_NORMAL;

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
        /* Keys of a device that we do not hold reach us through the VT, or are not for us. */
        if (device->grab != GRAB_HELD)
            listener.on_action = NULL;
        sense_event(&device->sense, &event, now, &listener);
    }
}

void devices_dispatch(struct devices *devices, int fd, nanoseconds now)
{
    for (int i = 0; i < devices->count; i++) {
        struct device *device = &devices->all[i];
        if (device->fd != fd || drain(device, devices->listener, now))
            continue;

        log_verbose("%s has gone", device->path);
        device_finish(device);
        *device = devices->all[--devices->count];
        devices->listener.on_activity(devices->listener.context, ACTIVITY_RELEASE);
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
        deadline = earlier(deadline, try_grab(&devices->all[i], now));
    return deadline;
}

void devices_ungrab(struct devices *devices)
{
    for (int i = 0; i < devices->count; i++) {
        if (devices->all[i].grab == GRAB_HELD)
            libevdev_grab(devices->all[i].evdev, LIBEVDEV_UNGRAB);
        devices->all[i].grab = GRAB_NONE;
    }
}

static bool write_keys(int fd, const unsigned codes[3], int value)
{
    struct input_event events[4] = {[3] = {.type = EV_SYN, .code = SYN_REPORT}};

    for (int i = 0; i < 3; i++)
        events[i] = (struct input_event){.type = EV_KEY, .code = codes[i], .value = value};
    return write(fd, events, sizeof events) == sizeof events;
}

bool devices_replay_vt_switch(struct devices *devices, int vt)
{
    const unsigned chord[] = {KEY_LEFTCTRL, KEY_LEFTALT,
                              vt <= 10 ? KEY_F1 + vt - 1 : KEY_F11 + vt - 11};

    for (int i = 0; i < devices->count; i++) {
        const struct device *device = &devices->all[i];
        if (!libevdev_get_event_value(device->evdev, EV_KEY, chord[2]))
            continue;

        /* Up first: the kernel drops the press of a key that is down. */
        int fd = open(device->path, O_WRONLY | O_CLOEXEC);
        if (fd < 0)
            return false;
        write_keys(fd, chord, 0);
        devices_ungrab(devices);
        bool written = write_keys(fd, chord, 1) && write_keys(fd, chord, 0);
        close(fd);
        return written;
    }
    return false;
}

bool devices_any_pressed(const struct devices *devices)
{
    for (int i = 0; i < devices->count; i++) {
        if (devices->all[i].grab == GRAB_HELD && sense_is_held(&devices->all[i].sense))
            return true;
    }
    return false;
}

bool devices_can_quit(const struct devices *devices, bool any_input)
{
    for (int i = 0; i < devices->count; i++) {
        const struct device_kind *traits = &devices->all[i].traits;
        if (traits->is_keyboard || (any_input && traits->pointing && !traits->is_cec))
            return true;
    }
    return false;
}
