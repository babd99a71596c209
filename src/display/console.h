/*
 * What the kernel's text console says about a screen. The usual way to rotate one, `rotate=` in a
 * video= option or fbcon=rotate:, turns only the console and leaves no mark on the connector.
 */
#pragma once

#include <stdbool.h>

/* Returns the degrees clockwise by which the console turns its text in software, or 0. */
int console_rotation(void);

/* These return whether the console is drawn on an open framebuffer device or DRM card. */
bool console_is_on_framebuffer(int framebuffer_fd);
bool console_is_on_card(int card_fd);
