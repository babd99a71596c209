/*
 * The display driver hands a digest of the monitor's EDID, the ELD, to the sound driver. That shows
 * it as a control of the PCM device that leads to the monitor, and so the two can be matched.
 *
 * On a Raspberry Pi, older kernels fill that control in only when the device is opened, so it may
 * be blank or describe an earlier monitor. There each HDMI socket has a card with a fixed name
 * instead.
 */
#include "sound/cards.h"

#include <alsa/asoundlib.h>

#include "base/log.h"

enum { ELD_MODEL_OFFSET = 16 };

static const struct {
    const char *card_id, *connector;
} pi_sockets[] = {
    {"vc4hdmi", "HDMI-A-1"},
    {"vc4hdmi0", "HDMI-A-1"},
    {"vc4hdmi1", "HDMI-A-2"},
};

struct card_search {
    const struct monitor_id *monitor;
    int matches; /* So far, this many sound outputs lead to a monitor of the same model. */
    struct sound_output own; /* The monitor's own output has no name until one is found. */
    struct sound_outputs *outputs;
};

PRINTF_LIKE(5)
static void log_alsa_message(const char *file, int line, const char *function, int error,
                             const char *format, ...)
{
    char message[256];
    va_list arguments;

    (void)file, (void)line, (void)function, (void)error;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    log_verbose("ALSA: %s", message);
}

void cards_capture_messages(void)
{
    snd_lib_error_set_handler(log_alsa_message);
}

bool cards_load_config(void)
{
    cards_capture_messages();
    return snd_config_update() >= 0;
}

static bool can_play(snd_ctl_t *control, int device)
{
    snd_pcm_info_t *info;

    snd_pcm_info_alloca(&info);
    snd_pcm_info_set_device(info, (unsigned)device);
    snd_pcm_info_set_stream(info, SND_PCM_STREAM_PLAYBACK);
    return snd_ctl_pcm_info(control, info) >= 0;
}

/* Returns false unless the device is HDMI or DisplayPort. With no monitor, the model is zero. */
static bool read_eld_model(snd_ctl_t *control, int device, uint8_t model[MONITOR_MODEL_SIZE])
{
    snd_ctl_elem_value_t *eld;

    snd_ctl_elem_value_alloca(&eld);
    snd_ctl_elem_value_set_interface(eld, SND_CTL_ELEM_IFACE_PCM);
    snd_ctl_elem_value_set_name(eld, "ELD");
    snd_ctl_elem_value_set_device(eld, (unsigned)device);
    if (snd_ctl_elem_read(control, eld) < 0)
        return false;
    memcpy(model, (const uint8_t *)snd_ctl_elem_value_get_bytes(eld) + ELD_MODEL_OFFSET,
           MONITOR_MODEL_SIZE);
    return true;
}

/*
 * "sysdefault" is a card's device 0 with whatever conversion it needs, such as the IEC958 frames of
 * a Raspberry Pi; unlike "default", no sound server redirects it. On HD Audio, "hdmi" also unmutes
 * the output, and counts only the HDMI devices. `hdmi_index` is -1 for any other device.
 */
static void name_device(const snd_ctl_card_info_t *card, int device, int hdmi_index,
                        char name[AUDIO_NAME_SIZE])
{
    const char *id = snd_ctl_card_info_get_id(card);

    if (hdmi_index >= 0 && strcmp(snd_ctl_card_info_get_driver(card), "HDA-Intel") == 0)
        snprintf(name, AUDIO_NAME_SIZE, "hdmi:CARD=%s,DEV=%d", id, hdmi_index);
    else if (device == 0)
        snprintf(name, AUDIO_NAME_SIZE, "sysdefault:CARD=%s", id);
    else
        snprintf(name, AUDIO_NAME_SIZE, "plughw:CARD=%s,DEV=%d", id, device);
}

/* `model` comes from the ELD of one of the card's outputs. Ask once for each output, in order. */
static bool leads_to_monitor(struct card_search *search, const snd_ctl_card_info_t *card,
                             const uint8_t model[MONITOR_MODEL_SIZE])
{
    const struct monitor_id *monitor = search->monitor;

    for (size_t i = 0; i < COUNT(pi_sockets); i++) {
        if (strcmp(snd_ctl_card_info_get_id(card), pi_sockets[i].card_id) == 0)
            return strcmp(monitor->connector, pi_sockets[i].connector) == 0;
    }
    /* Monitors of one model are taken to come in the same order for sound and picture. */
    return memcmp(model, monitor->model, MONITOR_MODEL_SIZE) == 0 &&
           search->matches++ <= monitor->twins_before;
}

/* A full list loses its worst output. */
static void insert_output(struct sound_outputs *outputs, struct sound_output output)
{
    int at = outputs->count;

    for (; at > 0 && outputs->at[at - 1].rank > output.rank; at--)
        if (at < SOUND_OUTPUTS_MAX)
            outputs->at[at] = outputs->at[at - 1];
    if (at < SOUND_OUTPUTS_MAX)
        outputs->at[at] = output;
    outputs->count = min_int(outputs->count + 1, SOUND_OUTPUTS_MAX);
}

static void search_devices(struct card_search *search, snd_ctl_t *control,
                           const snd_ctl_card_info_t *card)
{
    int device = -1, hdmi_count = 0;

    while (snd_ctl_pcm_next_device(control, &device) >= 0 && device >= 0) {
        uint8_t model[MONITOR_MODEL_SIZE];

        if (!can_play(control, device))
            continue;
        bool is_hdmi = read_eld_model(control, device, model);
        struct sound_output output = {.rank = is_hdmi ? RANK_OTHER_HDMI : RANK_SPEAKER};

        name_device(card, device, is_hdmi ? hdmi_count : -1, output.name);
        if (is_hdmi && search->monitor && leads_to_monitor(search, card, model)) {
            search->own = output;
            search->own.rank = RANK_OWN_MONITOR;
        } else {
            insert_output(search->outputs, output);
        }
        hdmi_count += is_hdmi;
    }
}

static int search_card(struct card_search *search, int number)
{
    char name[AUDIO_NAME_SIZE];
    snd_ctl_t *control;
    snd_ctl_card_info_t *card;

    snd_ctl_card_info_alloca(&card);
    snprintf(name, sizeof name, "hw:%d", number);
    int error = snd_ctl_open(&control, name, SND_CTL_NONBLOCK);
    if (error < 0)
        return error;
    error = snd_ctl_card_info(control, card);
    if (error >= 0)
        search_devices(search, control, card);
    snd_ctl_close(control);
    return error;
}

int cards_rank_outputs(const char *owner_default, const struct monitor_id *monitor,
                       struct sound_outputs *outputs)
{
    struct card_search search = {.monitor = monitor, .outputs = outputs};
    int number = -1, cause = -ENODEV;

    outputs->count = 0;
    if (owner_default) {
        struct sound_output output = {.rank = RANK_OWNER_DEFAULT};

        snprintf(output.name, sizeof output.name, "%s", owner_default);
        insert_output(outputs, output);
    }
    while (snd_card_next(&number) >= 0 && number >= 0) {
        int error = search_card(&search, number);

        if (error < 0)
            cause = error;
    }
    if (search.own.name[0])
        insert_output(outputs, search.own);
    return outputs->count ? 0 : cause;
}

static bool print_hint(FILE *stream, const void *hint)
{
    char *name = snd_device_name_get_hint(hint, "NAME");
    char *description = snd_device_name_get_hint(hint, "DESC");
    /* A device without a direction both plays and records. */
    char *direction = snd_device_name_get_hint(hint, "IOID");
    bool plays = name && (!direction || strcmp(direction, "Output") == 0);

    if (plays) {
        const char *separator = "\t";
        char none[] = "-", *rest = description ? description : none;

        make_printable(name);
        fputs(name, stream);
        for (char *line; (line = strsep(&rest, "\n")); separator = "; ") {
            make_printable(line);
            fprintf(stream, "%s%s", separator, line);
        }
        fputc('\n', stream);
    }
    free(name);
    free(description);
    free(direction);
    return plays;
}

int cards_list(FILE *stream)
{
    void **hints;
    int count = 0;

    cards_capture_messages();
    if (snd_device_name_hint(-1, "pcm", &hints) < 0)
        return 0;
    for (void **hint = hints; *hint; hint++)
        count += print_hint(stream, *hint);
    snd_device_name_free_hint(hints);
    return count;
}
