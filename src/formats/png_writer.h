/* Encodes a frame as a PNG with a palette. */
#pragma once

#include <stdio.h>

#include "vga/dac.h"

/* Each colour is red, green and blue, from 0 to 255. Returns false if a write failed. */
bool png_writer_write(FILE *stream, const struct frame *frame, uint8_t colours[PALETTE_SIZE][3]);
