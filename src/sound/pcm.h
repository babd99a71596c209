/* An ALSA playback stream that never blocks. Failures are returned as negative errno values. */
#pragma once

#include "sound/samples.h"

/* A stream that is all zero is closed. */
struct pcm {
    void *handle;    /* The handle is an snd_pcm_t, hidden so that callers need no ALSA header. */
    int buffer_size; /* The card's buffer holds this many samples. */
    int queue_size;  /* This many samples are kept queued. */
};

/* `queue` is how much sound to keep queued, although the card may need another length. */
int pcm_open(struct pcm *pcm, const char *name, nanoseconds queue);

/*
 * A "hw:" device converts nothing, and so may refuse our format. Finds a name for the device that
 * does convert, and tries it. Returns false if `name` is of another kind or no such name opens.
 */
bool pcm_find_converter(const char *name, nanoseconds queue, char *converter, size_t size);

/* Discards what has not been played. */
void pcm_close(struct pcm *pcm);

/* Counts the samples that are written but not yet played. */
int pcm_queued(struct pcm *pcm);

/* Starts the stream if it is not running. What the card has no room for is dropped. */
int pcm_write(struct pcm *pcm, const struct sample *samples, int count);

/* Makes the stream ready again, and empty, after -EPIPE (an underrun) or -ESTRPIPE (a suspend). */
int pcm_recover(struct pcm *pcm);
