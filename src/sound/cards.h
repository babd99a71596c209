/* What ALSA offers to play on, and which of that belongs to a monitor. */
#pragma once

#include <stdio.h>

#include "sound/monitor_id.h"

enum { AUDIO_NAME_SIZE = 64, SOUND_OUTPUTS_MAX = 32 };

/* The reasons to play on an output, with the best first. */
enum output_rank {
    RANK_OWNER_DEFAULT,
    RANK_OWN_MONITOR,
    RANK_SPEAKER,    /* Any output that is not HDMI or DisplayPort. */
    RANK_OTHER_HDMI, /* It may lead nowhere, and on a PC it opens all the same. */
};

/* A list that is sorted by rank, and within a rank by ALSA's order. */
struct sound_outputs {
    int count;
    struct sound_output {
        enum output_rank rank;
        char name[AUDIO_NAME_SIZE];
    } at[SOUND_OUTPUTS_MAX];
};

/* alsa-lib prints several lines of its own for one failure. This keeps them for --verbose. */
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
