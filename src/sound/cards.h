/* What ALSA offers to play on, and which of that belongs to a monitor. */
#pragma once

#include <stdio.h>

#include "sound/monitor_id.h"

enum { AUDIO_NAME_SIZE = 64 };

/* alsa-lib prints several lines of its own for one failure. This keeps them for --verbose. */
void cards_capture_messages(void);

/*
 * Gives the ALSA name of the output that leads to `monitor`, which may be NULL, or else of the
 * first output. Returns a negative errno value if there is none.
 */
int cards_choose(const struct monitor_id *monitor, char name[AUDIO_NAME_SIZE]);

/* Prints a name and a description for each device that can play, and returns their number. */
int cards_list(FILE *stream);
