#include "tests/unit/sound/fake_alsa.h"

#include <alsa/asoundlib.h>
#include <limits.h>
#include <sys/stat.h>

#include "tests/unit/support/support.h"

struct fake_alsa fake_alsa;

/* The queue lies in fake_alsa.heard, just behind what has been heard. */
static struct {
    int buffer_size, queued;
    int handles;
    bool is_running;
    double samples_due;
} stream;

static const struct fake_card *described_card; /* snd_ctl_card_info() sets it. */

void fake_alsa_reset(void)
{
    memset(&fake_alsa, 0, offsetof(struct fake_alsa, heard));
    fake_alsa.cards[0] = (struct fake_card){"First", "USB-Audio", .devices = {{FAKE_ANALOGUE}}};
    memset(&stream, 0, sizeof stream);
    unsetenv("ALSA_CARD");
    unsetenv("ALSA_PCM_CARD");
    unsetenv("XDG_CONFIG_HOME");
    setenv("HOME", "/home/owner", true);
    fake_alsa.speed = 1;
    fake_alsa.now = 100 * SECOND;
}

void fake_alsa_pass_time(nanoseconds span)
{
    fake_alsa.now += span;
    if (!fake_alsa.is_open || !stream.is_running || fake_alsa.stream_error)
        return;
    stream.samples_due += (double)span * SAMPLE_RATE * fake_alsa.speed / SECOND;

    int played = min_int((int)stream.samples_due, stream.queued);
    stream.samples_due -= played;
    stream.queued -= played;
    fake_alsa.heard_count += played;
    if (!stream.queued) {
        fake_alsa.stream_error = -EPIPE;
        fake_alsa.underruns++;
    }
}

const char *fake_monitor(const char *connector, const uint8_t model[MONITOR_MODEL_SIZE])
{
    static char folder[PATH_MAX];
    uint8_t edid[256] = {[128] = 2, [131] = model && model[0] ? 0x40 : 0};
    char name[64];

    snprintf(name, sizeof name, "card1-%s", connector);
    mkdir(scratch_path(name), 0700);
    snprintf(name, sizeof name, "card1-%s/edid", connector);
    if (model)
        memcpy(edid + 8, model, MONITOR_MODEL_SIZE);
    scratch_file(name, edid, model ? sizeof edid : 0);
    snprintf(folder, sizeof folder, "%s", scratch_path("."));
    return folder;
}

/* The libraries dictate the parameters from here on. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters, readability-inconsistent-declaration-parameter-name) */

int nanosleep(const struct timespec *span, struct timespec *left)
{
    fake_alsa_pass_time(span->tv_sec * SECOND + span->tv_nsec);
    return 0;
}

int clock_gettime(clockid_t clock, struct timespec *now)
{
    fake_alsa_pass_time(fake_alsa.clock_read_cost);
    *now = (struct timespec){(time_t)(fake_alsa.now / SECOND), (long)(fake_alsa.now % SECOND)};
    return 0;
}

/* The stream. */

int snd_pcm_open(snd_pcm_t **pcm, const char *name, snd_pcm_stream_t direction, int mode)
{
    ck_assert_msg(mode & SND_PCM_NONBLOCK, "opening a busy card would block");
    ck_assert_msg(stream.handles < 2, "an earlier handle was not closed");
    fake_alsa.calls++;

    int error = fake_alsa.open_error;
    for (size_t i = 0; i < COUNT(fake_alsa.refusals); i++)
        if (fake_alsa.refusals[i].name && strcmp(name, fake_alsa.refusals[i].name) == 0)
            error = fake_alsa.refusals[i].error;
    if (error) {
        snd_lib_error(__FILE__, __LINE__, __func__, 0, "cannot open %s", name);
        return error;
    }
    snprintf(fake_alsa.name, sizeof fake_alsa.name, "%s", name);
    fake_alsa.is_open = true;
    fake_alsa.opens++;
    fake_alsa.stream_error = 0;
    *pcm = (snd_pcm_t *)&stream;
    stream.handles++;
    return 0;
}

int snd_pcm_close(snd_pcm_t *pcm)
{
    ck_assert(fake_alsa.is_open);
    fake_alsa.is_open = --stream.handles > 0;
    snd_pcm_prepare(pcm);
    return 0;
}

int snd_pcm_set_params(snd_pcm_t *pcm, snd_pcm_format_t format, snd_pcm_access_t access,
                       unsigned channels, unsigned rate, int soft_resample, unsigned latency)
{
    ck_assert(format == SND_PCM_FORMAT_S16 && channels == 2 && rate == SAMPLE_RATE);
    stream.buffer_size =
        fake_alsa.buffer_size ? fake_alsa.buffer_size : samples_in((nanoseconds)latency * 1000);
    return fake_alsa.params_error;
}

int snd_pcm_get_params(snd_pcm_t *pcm, snd_pcm_uframes_t *buffer_size,
                       snd_pcm_uframes_t *period_size)
{
    *buffer_size = (snd_pcm_uframes_t)stream.buffer_size;
    *period_size = 1024;
    return 0;
}

int snd_pcm_prepare(snd_pcm_t *pcm)
{
    if (fake_alsa.stream_error == -EPIPE || fake_alsa.stream_error == -ESTRPIPE)
        fake_alsa.stream_error = 0;
    stream.queued = 0;
    stream.samples_due = 0;
    stream.is_running = false;
    return fake_alsa.stream_error;
}

int snd_pcm_start(snd_pcm_t *pcm)
{
    stream.is_running = true;
    return fake_alsa.stream_error;
}

snd_pcm_state_t snd_pcm_state(snd_pcm_t *pcm)
{
    return stream.is_running ? SND_PCM_STATE_RUNNING : SND_PCM_STATE_PREPARED;
}

snd_pcm_sframes_t snd_pcm_avail(snd_pcm_t *pcm)
{
    return fake_alsa.stream_error ? fake_alsa.stream_error : stream.buffer_size - stream.queued;
}

snd_pcm_sframes_t snd_pcm_writei(snd_pcm_t *pcm, const void *buffer, snd_pcm_uframes_t size)
{
    int end = fake_alsa.heard_count + stream.queued;
    int count = min_int((int)size, (int)snd_pcm_avail(pcm));

    if (count <= 0)
        return count ? count : -EAGAIN;
    if (end + count > FAKE_HEARD_MAX)
        ck_abort_msg("the test plays for too long");
    memcpy(&fake_alsa.heard[end], buffer, (size_t)count * sizeof(struct sample));
    stream.queued += count;
    return count;
}

/* The configuration, which the real library parses. */

int snd_config_update(void)
{
    return fake_alsa.config_error;
}

int snd_input_stdio_open(snd_input_t **input, const char *file, const char *mode)
{
    if (!fake_alsa.config_path || strcmp(file, fake_alsa.config_path) != 0)
        return -ENOENT;
    return snd_input_buffer_open(input, fake_alsa.config_text, -1);
}

/* The cards. A control handle points to its struct fake_card. */

int snd_card_next(int *card)
{
    fake_alsa.calls++;
    do
        ++*card;
    while (*card < FAKE_CARDS_MAX && !fake_alsa.cards[*card].id);
    if (*card == FAKE_CARDS_MAX)
        *card = -1;
    return 0;
}

int snd_ctl_open(snd_ctl_t **ctl, const char *name, int mode)
{
    struct fake_card *card = &fake_alsa.cards[name[strlen("hw:")] - '0'];

    *ctl = (snd_ctl_t *)card;
    fake_alsa.open_controls += !card->open_error;
    return card->open_error;
}

int snd_ctl_close(snd_ctl_t *ctl)
{
    fake_alsa.open_controls--;
    return 0;
}

int snd_ctl_card_info(snd_ctl_t *ctl, snd_ctl_card_info_t *info)
{
    described_card = (const struct fake_card *)ctl;
    return 0;
}

const char *snd_ctl_card_info_get_id(const snd_ctl_card_info_t *obj)
{
    return described_card->id;
}

const char *snd_ctl_card_info_get_driver(const snd_ctl_card_info_t *obj)
{
    return described_card->driver;
}

int snd_ctl_pcm_next_device(snd_ctl_t *ctl, int *device)
{
    const struct fake_card *card = (const struct fake_card *)ctl;

    do
        ++*device;
    while (*device < FAKE_DEVICES_MAX && card->devices[*device].kind == FAKE_ABSENT);
    if (*device == FAKE_DEVICES_MAX)
        *device = -1;
    return 0;
}

int snd_ctl_pcm_info(snd_ctl_t *ctl, snd_pcm_info_t *info)
{
    const struct fake_card *card = (const struct fake_card *)ctl;

    return card->devices[snd_pcm_info_get_device(info)].kind == FAKE_MICROPHONE ? -ENOENT : 0;
}

int snd_ctl_elem_read(snd_ctl_t *ctl, snd_ctl_elem_value_t *data)
{
    const struct fake_card *card = (const struct fake_card *)ctl;
    unsigned device = snd_ctl_elem_value_get_device(data);

    if (strcmp(snd_ctl_elem_value_get_name(data), "ELD") != 0 ||
        snd_ctl_elem_value_get_interface(data) != SND_CTL_ELEM_IFACE_PCM ||
        card->devices[device].kind != FAKE_HDMI)
        return -ENOENT;
    for (unsigned i = 0; i < MONITOR_MODEL_SIZE; i++)
        snd_ctl_elem_value_set_byte(data, 16 + i, card->devices[device].monitor_model[i]);
    return 0;
}

/* The hints have the form that the real snd_device_name_get_hint() takes apart. */
int snd_device_name_hint(int card, const char *iface, void ***hints)
{
    static char speaker[] = "NAMEsysdefault:CARD=First|DESCFirst\033[2J, USB\tAudio\nDefault";
    static char microphone[] = "NAMEdsnoop:CARD=First|DESCSnooping|IOIDInput";
    static char bare[] = "NAMEmine|IOIDOutput";
    static void *all[] = {speaker, microphone, bare, NULL};

    *hints = all;
    return 0;
}

int snd_device_name_free_hint(void **hints)
{
    return 0;
}

/* NOLINTEND(misc-unused-parameters, readability-inconsistent-declaration-parameter-name) */
