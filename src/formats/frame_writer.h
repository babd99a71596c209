/*
 * Writes pictures to a GIF, a PNG, a PPM or stdout. A file appears only once it is complete. Each
 * function logs the cause of a failure.
 */
#pragma once

#include "vga/dac.h"

struct frame_writer;

/* Checks that the name ends in a known format, or is "-" while stdout is no terminal. */
bool frame_writer_accepts(const char *path);

/* `path` must outlive the writer. Returns NULL on failure. */
struct frame_writer *frame_writer_create(const char *path);

/* Returns the highest rate at which the format can play its frames, or 0 if it has no timing. */
int frame_writer_fps_max(const struct frame_writer *writer);

/* A GIF plays `fps` frames a second. A PNG or PPM file holds only the `last` picture. */
bool frame_writer_add(struct frame_writer *writer, const struct picture *picture, int fps,
                      bool last);

/* Completes the file and gives it its name. */
bool frame_writer_commit(struct frame_writer *writer);

/* Discards whatever was not committed. Accepts NULL. */
void frame_writer_destroy(struct frame_writer *writer);
