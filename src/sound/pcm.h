/* An ALSA playback stream that never blocks. Failures are returned as negative errno values. */
#pragma once

#include "sound/samples.h"

/* All zero is a closed stream. */
struct pcm {
    void *handle;    /* An snd_pcm_t. */
    int buffer_size; /* In samples. */
    int queue_size;  /* How many of them to keep filled. */
};

/* Asks for a queue of that length. The card may need another. */
int pcm_open(struct pcm *pcm, const char *name, nanoseconds queue);

/* Discards what has not been played. */
void pcm_close(struct pcm *pcm);

/* The samples that are written but not yet played. */
int pcm_queued(struct pcm *pcm);

/* Starts the stream if it is not running. What the card has no room for is dropped. */
int pcm_write(struct pcm *pcm, const struct sample *samples, int count);

/* Makes the stream ready again, and empty, after -EPIPE (an underrun) or -ESTRPIPE (a suspend). */
int pcm_recover(struct pcm *pcm);
