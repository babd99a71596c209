/* A display on fake cards, and the clock and pictures that drive it. */
#pragma once

#include <stdio.h>
#include <string.h>

#include "display/display.h"
#include "drm/kms.h"
#include "tests/unit/drm/fake_drm.h"
#include "tests/unit/support/support.h"

enum { RED = 0xff0000, BLUE = 0x0000ff, RED_565 = 0xf800, BLUE_565 = 0x001f };

static struct display display;
static struct display_setup setup;
static struct picture picture = {.frame = {.width = VGA_WIDTH, .height = VGA_HEIGHT}};
static char nodes[PATH_MAX];
static nanoseconds now;
static int64_t serial;

/* The picture is blue, with its top left quarter red. */
static inline void set_up(void)
{
    struct palette palette = {{{0, 0, 63}, {63, 0, 0}, {0, 63, 0}}};

    fake_reset();
    display = (struct display){0};
    snprintf(nodes, sizeof nodes, "%s", scratch_path("card*"));
    setup = (struct display_setup){
        .source.backend = &kms_backend, .style.rotation = ROTATE_AS_PANEL, .backup_fd = -1};
    memcpy(setup.source.nodes, nodes, sizeof nodes);
    for (int y = 0; y < VGA_HEIGHT / 2; y++)
        memset(picture.frame.pixels[y], 1, VGA_WIDTH / 2);
    dac_init(&picture.dac);
    dac_load(&picture.dac, &palette, DAC_FULL_LEVEL);
}

static inline void close_and_expect_no_leak(void)
{
    display_close(&display);
    ck_assert_int_eq(fake.allocations, 0);
    for (int card = 0; card < fake.card_count; card++) {
        for (int slot = 0; slot < FAKE_BUFFERS; slot++) {
            const struct fake_buffer *buffer = &fake.cards[card].buffers[slot];
            ck_assert(!buffer->allocated && !buffer->has_framebuffer);
        }
    }
}

static inline void tear_down(void)
{
    close_and_expect_no_leak();
    fake_reset();
}

/* Presents a new picture every 20 ms. */
static inline void run_for(nanoseconds span)
{
    for (nanoseconds end = now + span; now < end; now += 20 * MILLISECOND) {
        struct pollfd fds[DISPLAY_DEVICES_MAX];

        for (int i = display_poll_fds(&display, fds) - 1; i >= 0; i--)
            display_dispatch(&display, fds[i].fd);
        display_update(&display, now);
        picture.frame.pixels[VGA_HEIGHT / 2 + 2][VGA_WIDTH / 2] = 2 * (serial % 3 == 0);
        display_present(&display, &picture, ++serial, now);
    }
}

static inline void start(void)
{
    display_open(&display, &setup);
    run_for(100 * MILLISECOND);
}

static inline void plug(struct fake_head *head, drmModeConnection status)
{
    head->status = status;
    display_hotplug(&display);
    run_for(100 * MILLISECOND);
}
