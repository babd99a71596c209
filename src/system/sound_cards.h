/* Finds out from ALSA's files in /proc whether sound is playing. It opens no sound card. */
#pragma once

#include <stdbool.h>

/* Returns true if some card plays for another process. `folder` is normally /proc/asound. */
bool sound_cards_are_playing(const char *folder);
