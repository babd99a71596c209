/* Writes pictures to a GIF, a PNG, a PPM or stdout. A file appears only once it is complete. */
#pragma once

#include "vga/dac.h"

struct recorder;

/* Each of these logs the cause of a failure. */
bool recorder_accepts(const char *path);
struct recorder *recorder_create(const char *path);
bool recorder_add(struct recorder *recorder, const struct picture *picture, bool last);
bool recorder_commit(struct recorder *recorder);

/* Discards whatever was not committed. */
void recorder_destroy(struct recorder *recorder);
