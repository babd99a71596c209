#include "input/devices.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/log.h"
#include "base/name_lookup.h"

static_assert(sizeof "/dev/input/event1023" <= sizeof((struct device){0}.path),
              "the path of the highest node that the kernel gives out must fit");

enum { TOO_MANY_DEVICES = -1 };

/* A key that has been down this long counts as stuck, and no longer delays the grab. */
static const nanoseconds STUCK_KEY_TIMEOUT = 2 * SECOND;

static const nanoseconds GRAB_RETRY_DELAY = 10 * MILLISECOND;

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
    device->kind = device_kind_of(device->evdev);
    device->calibration = touch_map_from_udev(device->fd);
    event_decoder_init(&device->decoder, device->evdev, now);
    return true;
}

void device_finish(struct device *device)
{
    libevdev_free(device->evdev);
    close(device->fd);
}

static void close_later(struct devices *devices, struct device *device)
{
    libevdev_free(device->evdev);
    if (devices->unused_count == UNUSED_DEVICES_MAX)
        devices_close_unused(devices);
    devices->unused_fds[devices->unused_count++] = device->fd;
}

/* Returns 0 if the device is used or rightly skipped, else an errno value or TOO_MANY_DEVICES. */
static int add_device(struct devices *devices, const char *path, nanoseconds now)
{
    struct device device;

    if (!device_init(&device, path, now))
        return errno;
    if (device.kind.skip_reason || devices->count == DEVICES_MAX) {
        close_later(devices, &device);
        return device.kind.skip_reason ? 0 : TOO_MANY_DEVICES;
    }

    struct device *all = realloc(devices->all, (size_t)(devices->count + 1) * sizeof *all);
    if (!all) {
        close_later(devices, &device);
        return ENOMEM;
    }
    log_verbose("%s: %s (%s)", path, libevdev_get_name(device.evdev), device.kind.name);
    devices->all = all;
    devices->all[devices->count++] = device;
    return 0;
}

static bool is_open(const struct devices *devices, const char *path)
{
    for (int i = 0; i < devices->count; i++) {
        if (strcmp(devices->all[i].path, path) == 0)
            return true;
    }
    return false;
}

/* Starts the line with the first device's reason, and adds each path to it. */
static void note_left_out(char line[LEFT_OUT_SIZE], const char *path, int error)
{
    if (line[0])
        name_list_append(line, LEFT_OUT_SIZE, path);
    else if (error == TOO_MANY_DEVICES)
        snprintf(line, LEFT_OUT_SIZE, "(there are more than %d input devices): %s", DEVICES_MAX,
                 path);
    else
        snprintf(line, LEFT_OUT_SIZE, "(%s): %s", strerror(error), path);
}

void devices_scan(struct devices *devices, nanoseconds now)
{
    char left_out[LEFT_OUT_SIZE] = "";
    glob_t nodes = {0};

    /* Reading shows which devices have gone. It comes first: a new one may have the same path. */
    for (int i = devices->count - 1; i >= 0; i--)
        devices_dispatch(devices, devices->all[i].fd, now);

    devices->denied = false;
    glob(DEVICE_NODES, 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc; i++) {
        const char *path = nodes.gl_pathv[i];
        int error = is_open(devices, path) ? 0 : add_device(devices, path, now);
        bool has_just_gone = error == ENOENT || error == ENODEV || error == ENXIO;

        if (error == EACCES || error == EPERM)
            devices->denied = true;
        else if (error && !has_just_gone)
            note_left_out(left_out, path, error);
    }
    globfree(&nodes);

    if (left_out[0] && strcmp(left_out, devices->left_out) != 0)
        log_notice("some input is ignored %s", left_out);
    memcpy(devices->left_out, left_out, sizeof left_out);
}

void devices_close_unused(struct devices *devices)
{
    while (devices->unused_count)
        close(devices->unused_fds[--devices->unused_count]);
}

void devices_finish(struct devices *devices)
{
    devices_close_unused(devices);
    while (devices->count)
        device_finish(&devices->all[--devices->count]);
    free(devices->all);
    devices->all = NULL;
}

/* Returns false if the device has gone. */
static bool read_events(struct device *device, struct input_listener listener, nanoseconds now)
{
    unsigned flags = LIBEVDEV_READ_FLAG_NORMAL;

    for (;;) {
        struct input_event event;
        int status = libevdev_next_event(device->evdev, flags, &event);

        /*
         * When the kernel has dropped events, libevdev synthesises those that lead to the true
         * state. They are read with the SYNC flag until there are no more.
         */
        if (status == -EAGAIN && flags == LIBEVDEV_READ_FLAG_SYNC) {
            flags = LIBEVDEV_READ_FLAG_NORMAL;
            continue;
        }
        if (status < 0)
            return status == -EAGAIN;
        if (status == LIBEVDEV_READ_STATUS_SYNC)
            flags = LIBEVDEV_READ_FLAG_SYNC;
        /* Without a grab, its keys either reach us through the VT too, or are not meant for us. */
        if (device->grab != GRAB_HELD)
            listener.on_action = NULL;
        event_decoder_feed(&device->decoder, &event, now, &listener);
    }
}

void devices_dispatch(struct devices *devices, int fd, nanoseconds now)
{
    for (int i = 0; i < devices->count; i++) {
        struct device *device = &devices->all[i];
        if (device->fd != fd)
            continue;

        device->decoder.touch_map =
            touch_map_with_rotation(device->calibration, devices->touch_rotation);
        if (read_events(device, devices->listener, now))
            continue;

        log_verbose("%s has gone", device->path);
        device_finish(device);
        *device = devices->all[--devices->count];
        /* Whatever was held on it will never be released. */
        devices->listener.on_activity(devices->listener.context, ACTIVITY_RELEASE);
    }
}

static nanoseconds try_grab(struct device *device, nanoseconds now)
{
    nanoseconds stuck_at = device->decoder.last_press + STUCK_KEY_TIMEOUT;

    if (device->grab != GRAB_NONE || device->kind.is_power_button)
        return NEVER;
    if (event_decoder_any_held(&device->decoder) && now < stuck_at)
        return stuck_at;
    /* An event that we have not read yet may be a press. */
    if (device->kind.is_keyboard && libevdev_has_event_pending(device->evdev) > 0)
        return now + GRAB_RETRY_DELAY;

    event_decoder_forget_held(&device->decoder);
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

enum { CHORD_KEYS = 3 };

static bool write_chord(int fd, const unsigned chord[CHORD_KEYS], bool down)
{
    struct input_event events[CHORD_KEYS + 1] = {
        [CHORD_KEYS] = {.type = EV_SYN, .code = SYN_REPORT}};

    for (int i = 0; i < CHORD_KEYS; i++)
        events[i] = (struct input_event){.type = EV_KEY, .code = chord[i], .value = down};
    return write(fd, events, sizeof events) == sizeof events;
}

bool devices_replay_vt_switch(struct devices *devices, int vt)
{
    unsigned function_key = vt <= 10 ? KEY_F1 + vt - 1 : KEY_F11 + vt - 11;
    const unsigned chord[CHORD_KEYS] = {KEY_LEFTCTRL, KEY_LEFTALT, function_key};

    for (int i = 0; i < devices->count; i++) {
        const struct device *device = &devices->all[i];
        if (!libevdev_get_event_value(device->evdev, EV_KEY, function_key))
            continue;

        int fd = open(device->path, O_WRONLY | O_CLOEXEC);
        if (fd < 0)
            return false;
        /* The kernel ignores the press of a key that is down, so release the keys first. */
        write_chord(fd, chord, false);
        devices_ungrab(devices);
        bool written = write_chord(fd, chord, true) && write_chord(fd, chord, false);
        close(fd);
        return written;
    }
    return false;
}

bool devices_any_pressed(const struct devices *devices)
{
    for (int i = 0; i < devices->count; i++) {
        if (devices->all[i].grab == GRAB_HELD && event_decoder_any_held(&devices->all[i].decoder))
            return true;
    }
    return false;
}

bool devices_can_quit(const struct devices *devices, bool any_input)
{
    for (int i = 0; i < devices->count; i++) {
        const struct device_kind *kind = &devices->all[i].kind;
        if (kind->is_keyboard || (any_input && kind->pointer && !kind->is_cec))
            return true;
    }
    return false;
}
