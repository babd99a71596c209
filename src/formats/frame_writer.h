/* Writes pictures to a GIF, a PNG, a PPM or stdout. A file appears only once it is complete. */
#pragma once

#include "vga/dac.h"

struct frame_writer;

/* Each of these logs the cause of a failure. */
bool frame_writer_accepts(const char *path);
struct frame_writer *frame_writer_create(const char *path);
bool frame_writer_add(struct frame_writer *writer, const struct picture *picture, bool last);
bool frame_writer_commit(struct frame_writer *writer);

/* Discards whatever was not committed. */
void frame_writer_destroy(struct frame_writer *writer);
