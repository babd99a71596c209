#include "system/sound_cards.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The file says "closed", or starts with the lines "state: RUNNING" and "owner_pid   : 123". */
static bool is_playing(const char *status_path)
{
    FILE *file = fopen(status_path, "re");
    char state[16], owner[16];

    if (!file)
        return false;

    int fields = fscanf(file, "state: %15s owner_pid : %15s", state, owner);
    fclose(file);
    /* A paused player keeps the card open, in another state. */
    return fields == 2 && strcmp(state, "RUNNING") == 0 && strtol(owner, NULL, 10) != getpid();
}

bool sound_cards_are_playing(const char *folder)
{
    char pattern[PATH_MAX];
    glob_t found = {0};
    bool playing = false;

    /* The names of playback devices end in p, and those of recording devices in c. */
    snprintf(pattern, sizeof pattern, "%s/card*/pcm*p/sub*/status", folder);
    glob(pattern, GLOB_NOSORT, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc && !playing; i++)
        playing = is_playing(found.gl_pathv[i]);
    globfree(&found);
    return playing;
}
