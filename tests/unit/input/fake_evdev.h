/*
 * Replaces /dev/input at link time: glob(), and the four libevdev functions that talk to the
 * kernel. The rest of libevdev is real. A node is a scratch file, which keeps what is written to
 * it.
 */
#pragma once

#include <libevdev/libevdev.h>
#include <sys/types.h>

#include "base/base.h"

enum { FAKE_NODES_MAX = 300, FAKE_QUEUE_SIZE = 64 };

/* A model is what a device advertises. Every absolute axis runs from 0 to 1000. */
struct fake_model {
    int bus;
    unsigned keys[8]; /* The list ends at the first 0. */
    bool has_relative_axes, has_absolute_axes;
};

struct fake_node {
    const struct fake_model *model;
    char path[16];
    ino_t inode;

    /* A test may set these. */
    int open_error;        /* Opening the node fails with this errno value, unless it is 0. */
    unsigned key_down;     /* This key is down already when the node is opened. */
    bool grabbed_by_other; /* Another program holds its grab. */
    bool is_gone;

    /* These fields record what was done to the node. */
    bool is_grabbed;
    int opens;
    off_t size_at_ungrab; /* This many bytes had been written at the last ungrab. */
    int fd;               /* The last open gave this descriptor. */

    bool is_syncing;
    int queued, read;
    struct input_event queue[FAKE_QUEUE_SIZE];
    const struct libevdev *evdev;
};

/* Forgets every node, and makes the scratch folder the working directory. */
void fake_evdev_reset(void);

/* Gives the device the lowest free event number, as the kernel does. */
struct fake_node *fake_plug(const struct fake_model *model);
void fake_unplug(struct fake_node *node);

/* After a SYN_DROPPED, the events up to the next SYN_REPORT are those that libevdev synthesises. */
void fake_queue(struct fake_node *node, unsigned type, unsigned code, int value);

bool fake_is_open(const struct fake_node *node);
