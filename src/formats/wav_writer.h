/*
 * Writes sound to a WAV file, which appears only once it is complete. Each function logs the cause
 * of a failure.
 */
#pragma once

#include "base/atomic_file.h"
#include "sound/samples.h"

/* The format's sizes have 32 bits, which is a little over six hours. */
#define WAV_SAMPLES_MAX ((int64_t)(UINT32_MAX - 36) / 4)

struct wav_writer {
    const char *path;
    struct atomic_file file;
};

/* Accepts a name that ends in .wav. */
bool wav_writer_accepts(const char *path);

/*
 * `path` must outlive the writer, and exactly `count` samples must follow. Call wav_writer_finish()
 * even if this fails.
 */
bool wav_writer_init(struct wav_writer *writer, const char *path, int64_t count);
bool wav_writer_add(struct wav_writer *writer, const struct sample *samples, int count);

/* Gives the file its name. */
bool wav_writer_commit(struct wav_writer *writer);

/* Discards whatever was not committed. */
void wav_writer_finish(struct wav_writer *writer);
