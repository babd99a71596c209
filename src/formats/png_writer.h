/* Encodes a bitmap as a PNG, with a palette if that loses nothing. */
#pragma once

#include <stdio.h>

#include "vga/scaler/bitmap.h"

/* Returns false if a write failed. */
bool png_writer_write(FILE *stream, struct bitmap *bitmap);
