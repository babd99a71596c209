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

/* The part of a device's memory that is on the screen. It holds no pointers. */
struct framebuffer_layout {
    char driver[DRIVER_NAME_SIZE];
    int width, height; /* In pixels. */
    size_t pitch;      /* In bytes. */
    size_t start;      /* The bytes from the start of a mapping to the first pixel. */
    size_t size;       /* The bytes from there to the end of the last pixel. */
    struct pixel_format format;
};

struct framebuffer {
    enum framebuffer_status status;
    int fd;                                 /* -1 unless it is usable. */
    struct framebuffer_layout layout;       /* Its width is 0 if the device could not be asked. */
    char problem[FRAMEBUFFER_PROBLEM_SIZE]; /* Why it is not usable. */
};

/* Whether the path names a framebuffer device, or will when its driver has been loaded. */
bool is_framebuffer_path(const char *path);

/* The node's name without its folder, such as "fb1". It points into `path`. */
const char *framebuffer_name(const char *path);

/* Opens the device and locks it against other kmsfires. The caller closes `fd` unless it is -1. */
struct framebuffer framebuffer_open(const char *path, bool skip_cards);

/* False if the device has gone, or somebody has changed its mode or panned it. */
bool framebuffer_has_layout(int fd, const struct framebuffer_layout *layout);

/* Returns the address of the first pixel, or NULL with the cause in errno. */
uint8_t *framebuffer_map(int fd, const struct framebuffer_layout *layout);

/* Also sends what is still waiting to a panel that is updated at intervals. */
void framebuffer_unmap(int fd, const struct framebuffer_layout *layout, uint8_t *pixels);

/* Returns false if the driver cannot do that. */
bool framebuffer_set_power(int fd, bool on);
