/* A framebuffer device, /dev/fbN: what it is, and its memory. */
#pragma once

#include "vga/scaler/pixel_format.h"

#define FRAMEBUFFER_NODES "/dev/fb[0-9]*"

enum { DRIVER_NAME_SIZE = 20, FRAMEBUFFER_PROBLEM_SIZE = 200 };

/* Where several devices differ, the highest status is the one that the user needs to hear of. */
enum framebuffer_status {
    FRAMEBUFFER_ABSENT,
    FRAMEBUFFER_OF_A_CARD, /* A DRM card emulates it, and the caller has asked to skip those. */
    FRAMEBUFFER_UNDRAWABLE,
    FRAMEBUFFER_DENIED,
    FRAMEBUFFER_BUSY, /* Another kmsfire draws on it. */
    FRAMEBUFFER_USABLE,
};

/* The layout locates the screen in a device's memory. A backup stores it, so it has no pointers. */
struct framebuffer_layout {
    char driver[DRIVER_NAME_SIZE];
    int width, height; /* The size is in pixels. */
    size_t pitch;      /* Rows are this many bytes apart. */
    size_t start;      /* The first pixel lies this many bytes into a mapping. */
    size_t size;       /* The last pixel ends this many bytes after `start`. */
    struct pixel_format format;
};

struct framebuffer {
    enum framebuffer_status status;
    int fd;                                 /* Only a usable device is open. Others have -1. */
    struct framebuffer_layout layout;       /* The width is 0 if the device cannot be asked. */
    char problem[FRAMEBUFFER_PROBLEM_SIZE]; /* Only an unusable device has a problem. */
};

/* Returns whether the path names a framebuffer device, or will once its driver is loaded. */
bool is_framebuffer_path(const char *path);

/* Returns the node's name without its folder, such as "fb1". It points into `path`. */
const char *framebuffer_name(const char *path);

/* Opens the device and locks it against other kmsfires. The caller closes `fd` unless it is -1. */
struct framebuffer framebuffer_open(const char *path, bool skip_cards);

/* Returns false if the device has gone, or somebody has changed its mode or panned it. */
bool framebuffer_has_layout(int fd, const struct framebuffer_layout *layout);

/* Returns the address of the first pixel, or NULL with the cause in errno. */
uint8_t *framebuffer_map(int fd, const struct framebuffer_layout *layout);

/* Also sends what is still waiting to a panel that is updated at intervals. */
void framebuffer_unmap(int fd, const struct framebuffer_layout *layout, uint8_t *pixels);

/* Returns false if the driver cannot blank the screen. */
bool framebuffer_set_power(int fd, bool on);
