/* Encodes bitmaps as an animated GIF that loops for ever. */
#pragma once

#include <stdio.h>

#include "vga/scaler/bitmap.h"

/* Delays are whole centiseconds, and browsers stretch any delay under 2 to 10. */
enum { GIF_FPS_MAX = 50 };

struct gif_writer;

/* The stream stays the caller's, and must outlive the writer. Returns NULL on failure. */
struct gif_writer *gif_writer_create(FILE *stream);

/*
 * The bitmap's size and `fps`, from 1 to GIF_FPS_MAX, are the same in every call. Returns false if
 * a write failed.
 */
bool gif_writer_add(struct gif_writer *writer, struct bitmap *bitmap, int fps);

/* Ends the file. If that write fails, ferror() of the stream says so. Accepts NULL. */
void gif_writer_close(struct gif_writer *writer);
