/*
 * Stands in for alsa-lib's calls that reach a card, and for the monotonic clock. The one playback
 * stream plays its queue as the fake time passes, and keeps what was heard. A second handle may be
 * opened beside it, and takes the stream over when the first is closed.
 */
#pragma once

#include "sound/cards.h"
#include "sound/samples.h"

enum { FAKE_CARDS_MAX = 4, FAKE_DEVICES_MAX = 12, FAKE_HEARD_MAX = 40 * SAMPLE_RATE };

enum fake_device_kind { FAKE_ABSENT, FAKE_ANALOGUE, FAKE_HDMI, FAKE_MICROPHONE };

struct fake_card {
    const char *id; /* An absent card has no ID. */
    const char *driver;
    int open_error;
    struct {
        enum fake_device_kind kind;
        uint8_t monitor_model[MONITOR_MODEL_SIZE];
    } devices[FAKE_DEVICES_MAX];
};

extern struct fake_alsa {
    /* A test sets these. Errors are negative errno values. */
    struct fake_card cards[FAKE_CARDS_MAX];
    int config_error, open_error, params_error;
    struct fake_refusal {
        const char *name;
        int error;
    } refusals[2];                         /* Opening one of these names gives its error. */
    const char *config_path, *config_text; /* ALSA's configuration has at most this one file. */
    int stream_error; /* Every stream call gives it. Preparing clears -EPIPE and -ESTRPIPE. */
    double speed;     /* The card's clock runs this many times as fast as the machine's. */
    int buffer_size;  /* The size is in samples. At 0, the card gives what it is asked for. */
    nanoseconds clock_read_cost; /* Each reading of the clock moves it on by this much. */

    /* A test reads these. */
    nanoseconds now;
    int calls; /* Every attempt to open something or to look for cards counts. */
    int opens; /* Only successful opens of the stream count. */
    int open_controls;
    int underruns;
    bool is_open;
    char name[AUDIO_NAME_SIZE];
    int heard_count;
    struct sample heard[FAKE_HEARD_MAX];
} fake_alsa;

/* Leaves one analogue card, "First", that works. */
void fake_alsa_reset(void);

void fake_alsa_pass_time(nanoseconds span);

/*
 * Gives `connector` a monitor, or none for NULL, in a stand-in for /sys/class/drm, whose path it
 * returns. A model that starts with 0 takes no sound.
 */
const char *fake_monitor(const char *connector, const uint8_t model[MONITOR_MODEL_SIZE]);
