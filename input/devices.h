/* The open evdev devices, and their grabs. */
#pragma once

#include "input/events.h"

#define DEVICE_NODES "/dev/input/event*"

enum { DEVICES_MAX = 64 };

struct device {
    int fd;
    char path[32];
    struct libevdev *evdev;
    struct device_kind traits;
    struct sense sense;
    enum { GRAB_NONE, GRAB_HELD, GRAB_REFUSED } grab;
};

/* All zero, plus a listener, is an empty set. */
struct devices {
    struct input_listener listener;
    struct device all[DEVICES_MAX];
    int count;
    int spare_fds[DEVICES_MAX]; /* of devices that were passed over */
    int spare_count;
    bool denied; /* the last scan met a node that it may not read */
};

/* Opens a device without grabbing it. False leaves the cause in errno, and nothing to finish. */
bool device_init(struct device *device, const char *path, nanoseconds now);
void device_finish(struct device *device);

/* Opens every node that is new and can tell of a user. */
void devices_scan(struct devices *devices, nanoseconds now);

/* Closes the others. Apart from the scan, since each close blocks for an RCU grace period. */
void devices_close_unused(struct devices *devices);
void devices_finish(struct devices *devices);

/* Reads all that waits on `fd`, and closes the device if it has gone. */
void devices_dispatch(struct devices *devices, int fd, nanoseconds now);

/*
 * Grabs each device as soon as nothing is held on it: a grab hides the release of a key from those
 * who saw its press, and for them it would stick. Returns when to call again at the latest.
 */
nanoseconds devices_grab(struct devices *devices, nanoseconds now);
void devices_ungrab(struct devices *devices);

/*
 * For a user with no right to switch VTs: lets go of the grabs and types the Ctrl+Alt+Fn that is
 * being held once more, so that the kernel sees it.
 */
bool devices_replay_vt_switch(struct devices *devices, int vt);

bool devices_any_pressed(const struct devices *devices);

/* Whether the user has something to quit with: a keyboard, or if `any_input`, also a pointer. */
bool devices_can_quit(const struct devices *devices, bool any_input);
