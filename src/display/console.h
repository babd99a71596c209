/*
 * What the kernel's text console says about a screen. The usual way to rotate one, `rotate=` in a
 * video= option or fbcon=rotate:, turns only the console and leaves no mark on the connector.
 */
#pragma once

#include <stdbool.h>

/* How far the console turns its text in software, in degrees clockwise. 0 without a console. */
int console_rotation(void);

/* Whether the console is drawn on this open framebuffer device, or on this open DRM card. */
bool console_is_on_framebuffer(int framebuffer_fd);
bool console_is_on_card(int card_fd);
