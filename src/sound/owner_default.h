/* Finds out whether the machine's owner has told ALSA where to play. */
#pragma once

/* Returns the static ALSA name that plays where the owner has said, or NULL if they have not. */
const char *owner_default_device(void);
