/* The open evdev devices, and our exclusive grabs on them. */
#pragma once

#include "input/events.h"

#define DEVICE_NODES "/dev/input/event*"

/* The two limits together stay well below the usual one of 1024 open descriptors. */
enum { DEVICES_MAX = 256, UNUSED_DEVICES_MAX = 64 };

enum { LEFT_OUT_SIZE = 400 };

struct device {
    int fd;
    char path[32];
    struct libevdev *evdev;
    struct device_kind kind;
    struct touch_map calibration;
    struct event_decoder decoder;
    enum {
        GRAB_NONE,
        GRAB_HELD,
        GRAB_REFUSED, /* Another program has the grab. We try again after devices_ungrab(). */
    } grab;
};

/* A zeroed struct with a listener is an empty set. It owns its devices' descriptors. */
struct devices {
    struct input_listener listener;
    struct touch_rotation touch_rotation; /* The caller may change it at any time. */
    struct device *all;                   /* A scan may move this array. */
    int count;
    int unused_fds[UNUSED_DEVICES_MAX]; /* Skipped devices wait for devices_close_unused(). */
    int unused_count;
    bool denied; /* The last scan found a node that we have no permission to read. */
    char left_out[LEFT_OUT_SIZE]; /* The last scan logged this about other failures. */
};

/* Opens a device without grabbing it. On failure errno has the cause, and nothing is left open. */
bool device_init(struct device *device, const char *path, nanoseconds now);
void device_finish(struct device *device);

/*
 * Closes the devices that have gone, and opens each new one whose events are a sign of a user. One
 * line names those that it cannot use, other than for lack of permission.
 */
void devices_scan(struct devices *devices, nanoseconds now);

/*
 * Closes the devices that the scan opened only to skip them. It is a separate call because each
 * close blocks for an RCU grace period, which would delay the first frame.
 */
void devices_close_unused(struct devices *devices);
void devices_finish(struct devices *devices);

/* Passes all events that wait on `fd` to the listener, and closes the device if it has gone. */
void devices_dispatch(struct devices *devices, int fd, nanoseconds now);

/*
 * Grabs each device as soon as nothing is held down on it. An earlier grab would hide the release
 * of a key from the programs that saw its press, and for them it would stick. Returns the time by
 * which to call it again, or NEVER.
 */
nanoseconds devices_grab(struct devices *devices, nanoseconds now);
void devices_ungrab(struct devices *devices);

/*
 * Switches to `vt`, 1 to 12, for a user who has no right to the VT ioctls. It releases the grabs
 * and injects the Ctrl+Alt+Fn that is being held once more, so that the kernel sees it this time.
 */
bool devices_replay_vt_switch(struct devices *devices, int vt);

/* Returns whether a key, a button or a finger is down on a device that we have grabbed. */
bool devices_any_pressed(const struct devices *devices);

/* Returns whether the user has a keyboard to quit with. With `any_input`, a pointer will do. */
bool devices_can_quit(const struct devices *devices, bool any_input);
