/* The display's back end for framebuffer devices, such as an SPI panel with an fbtft driver. */
#pragma once

#include "display/backend.h"
#include "fbdev/framebuffer.h"

extern const struct backend fbdev_backend;

/*
 * Opens and closes each of the source's devices, and returns the highest status. Unless that is
 * FRAMEBUFFER_USABLE, `problem` gets one line for the user.
 */
enum framebuffer_status fbdev_probe(const struct display_source *source,
                                    char problem[DISPLAY_PROBLEM_SIZE]);

/* Returns whether a running kmsfire draws on some framebuffer device. */
bool fbdev_any_is_busy(void);
