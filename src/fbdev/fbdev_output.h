/*
 * The screen of one framebuffer device. It has a single buffer and no vertical blank to wait for.
 * An SPI panel's driver notes which pages are written, and sends only their lines.
 */
#pragma once

#include "display/output.h"
#include "fbdev/framebuffer.h"

/*
 * Maps a usable device, but changes nothing on it until the first picture. The caller keeps the
 * descriptor open while the output lasts. Returns NULL with the cause in errno.
 */
struct output *fbdev_output_create(const char *path, const struct framebuffer *device,
                                   const struct display_setup *setup);

/* Returns false if the output's device has gone or has another mode now. */
bool fbdev_output_is_valid(struct output *base);

/* These functions are operations of struct backend, which describes them. */
struct presentation fbdev_output_present(struct output *base, const struct picture *picture);
bool fbdev_output_power_down(struct output *base);
void fbdev_output_destroy(struct output *base);
