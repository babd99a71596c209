#include "sound/pcm.h"

#include <alsa/asoundlib.h>

static int configure(struct pcm *pcm, nanoseconds queue)
{
    snd_pcm_uframes_t buffer_size, period_size;
    int error = snd_pcm_set_params(pcm->handle, SND_PCM_FORMAT_S16, SND_PCM_ACCESS_RW_INTERLEAVED,
                                   2, SAMPLE_RATE, true, (unsigned)(queue * 1000 / MILLISECOND));

    if (error >= 0)
        error = snd_pcm_get_params(pcm->handle, &buffer_size, &period_size);
    if (error < 0)
        return error;
    /* Some cards take a whole period at a time, and so run dry with fewer than two queued. */
    pcm->buffer_size = (int)buffer_size;
    pcm->queue_size = min_int(max_int(samples_in(queue), 2 * (int)period_size), pcm->buffer_size);
    return 0;
}

int pcm_open(struct pcm *pcm, const char *name, nanoseconds queue)
{
    snd_pcm_t *handle;
    int error = snd_pcm_open(&handle, name, SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK);

    if (error < 0)
        return error;
    pcm->handle = handle;
    error = configure(pcm, queue);
    if (error < 0)
        pcm_close(pcm);
    return error;
}

static bool opens(const char *name, nanoseconds queue)
{
    struct pcm pcm = {0};
    int error = pcm_open(&pcm, name, queue);

    pcm_close(&pcm);
    return error >= 0;
}

bool pcm_find_converter(const char *name, nanoseconds queue, char *converter, size_t size)
{
    if (strcmp(name, "hw") != 0 && strncmp(name, "hw:", strlen("hw:")) != 0)
        return false;
    snprintf(converter, size, "plug%s", name);
    if (opens(converter, queue))
        return true;

    /* A Raspberry Pi's HDMI output needs IEC958 frames, which its card's default device makes. */
    const char *card = name + strlen("hw");
    snprintf(converter, size, "sysdefault%.*s", (int)strcspn(card, ","), card);
    return opens(converter, queue);
}

void pcm_close(struct pcm *pcm)
{
    if (pcm->handle)
        snd_pcm_close(pcm->handle);
    *pcm = (struct pcm){0};
}

int pcm_queued(struct pcm *pcm)
{
    snd_pcm_sframes_t room = snd_pcm_avail(pcm->handle);

    return room < 0 ? (int)room : max_int(pcm->buffer_size - (int)room, 0);
}

int pcm_write(struct pcm *pcm, const struct sample *samples, int count)
{
    snd_pcm_sframes_t written = snd_pcm_writei(pcm->handle, samples, (snd_pcm_uframes_t)count);

    if (written < 0)
        return written == -EAGAIN ? 0 : (int)written;
    /* ALSA would wait for a full buffer, which may be longer than the queue. */
    return snd_pcm_state(pcm->handle) == SND_PCM_STATE_PREPARED ? snd_pcm_start(pcm->handle) : 0;
}

/* snd_pcm_recover() would sleep until a suspended card has resumed. */
int pcm_recover(struct pcm *pcm)
{
    return snd_pcm_prepare(pcm->handle);
}
