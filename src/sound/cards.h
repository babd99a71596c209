/* Lists the sound outputs that ALSA offers, and finds the one that leads to a monitor. */
#pragma once

#include <stdio.h>

#include "sound/monitor_id.h"

enum { AUDIO_NAME_SIZE = 64, SOUND_OUTPUTS_MAX = 32 };

/* Sound outputs are tried in the order of their ranks. */
enum output_rank {
    RANK_OWNER_DEFAULT,
    RANK_OWN_MONITOR,
    RANK_SPEAKER,    /* A speaker is any sound output that is not HDMI or DisplayPort. */
    RANK_OTHER_HDMI, /* Another HDMI output may lead nowhere, yet on a PC it still opens. */
};

/* The list is sorted by rank, and within a rank by ALSA's order. */
struct sound_outputs {
    int count;
    struct sound_output {
        enum output_rank rank;
        char name[AUDIO_NAME_SIZE];
    } at[SOUND_OUTPUTS_MAX];
};

/* Keeps alsa-lib's own messages for --verbose, since it prints several lines for one failure. */
void cards_capture_messages(void);

/* Returns false if ALSA cannot parse its configuration, and so will open nothing. */
bool cards_load_config(void);

/*
 * Lists the outputs that are worth trying. `owner_default` is an ALSA name, and `monitor` is the
 * one that shows the fire; either may be NULL. Returns a negative errno value if there is no
 * output.
 */
int cards_rank_outputs(const char *owner_default, const struct monitor_id *monitor,
                       struct sound_outputs *outputs);

/* Prints a name and a description for each device that can play, and returns their number. */
int cards_list(FILE *stream);
