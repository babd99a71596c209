/* The device nodes that the display holds open, and the outputs on them. The set owns both. */
#pragma once

#include <limits.h>

#include "display/output.h"

enum { DISPLAY_DEVICES_MAX = 8, OUTPUTS_MAX = 8 };

/* A device is a DRM card of which we are master, or a framebuffer device that we have locked. */
struct display_device {
    const struct backend *backend;
    int fd;
    char path[PATH_MAX];
};

/* A zeroed set is empty. It must not move while it has outputs, which may point to it. */
struct output_set {
    struct display_device devices[DISPLAY_DEVICES_MAX];
    int device_count;
    struct output *outputs[OUTPUTS_MAX]; /* Outputs are sorted by device path, then by rank. */
    int output_count;
};

bool output_set_has_device(const struct output_set *set, const char *path);

/* Returns NULL if the device has no output. */
struct output *output_set_first_on(const struct output_set *set, int device_fd);

/* These take over the descriptor or the output. The caller has checked that there is room. */
void output_set_add_device(struct output_set *set, const struct backend *backend, int fd,
                           const char *path);
void output_set_add_output(struct output_set *set, const struct backend *backend,
                           struct output *output);

void output_set_remove_output(struct output_set *set, int index);

/* Removes the device's outputs too. The last device takes its index. */
void output_set_remove_device(struct output_set *set, int index);
