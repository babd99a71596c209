/*
 * Replaces libdrm at link time, for hardware and faults that QEMU cannot produce. A card is a
 * scratch file, which also holds its buffers.
 */
#pragma once

#include <sys/types.h>
#include <xf86drmMode.h>

#include "base/base.h"

enum { FAKE_HEADS = 2, FAKE_MODES = 4, FAKE_BUFFERS = 8, FAKE_CONSOLE_FB = 99 };

/* A connector with its own encoder and CRTC. */
struct fake_head {
    uint32_t type;
    drmModeConnection status;
    drmModeModeInfo modes[FAKE_MODES];
    uint64_t orientation, link_status, dpms;

    drmModeModeInfo mode; /* All zero while it is off. */
    uint32_t framebuffer;
    int mode_sets, mode_changes, flips, damage_reports;
    bool flip_pending, withholds_events;
    void *flip_data;
};

struct fake_buffer {
    bool allocated, has_framebuffer;
    uint32_t pitch, bits;
};

struct fake_card {
    ino_t inode;
    char path[128];
    bool is_render_only, is_busy, is_gone, only_rgb565;
    int padding, buffer_limit, preferred_depth;
    int flip_error, mode_set_error;
    struct fake_head heads[FAKE_HEADS];
    struct fake_buffer buffers[FAKE_BUFFERS];

    /* What the last owner left on the first head. */
    bool cursor, overlay, skewed_gamma;
    uint64_t plane_rotation;
};

struct fake_drm {
    struct fake_card cards[3];
    int card_count;
    int calls;        /* The libdrm calls so far. */
    int failing_call; /* The number of the one that is to fail, from 1. */
    int allocations;  /* The libdrm objects that have not been freed. */
};

extern struct fake_drm fake;

/* Forgets and deletes every card. */
void fake_reset(void);
drmModeModeInfo fake_mode(int width, int height, double hertz);

/* A card with one HDMI monitor, on which the console is lit at that size. */
struct fake_card *fake_add_card(int width, int height);

/* What the head scans out at x, y: 32 or 16 bits. */
uint32_t fake_pixel(const struct fake_card *card, int head, int x, int y);
