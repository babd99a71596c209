/* Plays a synthesiser on a sound card, and holds the card only while there is something to hear. */
#pragma once

#include <limits.h>

#include "sound/pcm.h"
#include "sound/synth/synth.h"

/* Where the sound should go. It may change between any two calls. */
struct sound_route {
    const char *device;    /* An ALSA name, or empty to choose one. */
    const char *connector; /* The connector that shows the fire, or NULL in a terminal. */
};

struct sound_player {
    struct synth *synth;
    const char *drm_folder; /* The monitors' EDIDs are read from here. */
    struct pcm pcm;
    char device[PATH_MAX]; /* The ALSA name that is open, or was open last. */

    /* alsa-lib reads its configuration only once, so this is also looked up only once. */
    const char *owner_default;
    bool knows_owner_default;

    nanoseconds next_choice; /* When to look for the right device again. */
    nanoseconds fed_at;      /* When the queue was last looked at. */
    nanoseconds progress_at; /* When the queue last had room. */
    nanoseconds audible_at;  /* When there was last something to hear. */
    int64_t samples_since_open;
    int error;      /* The last failure as a negative errno value, until a card has played again. */
    bool is_wanted; /* There was something to hear at the last update, and no stop since. */
};

void sound_player_init(struct sound_player *player, struct synth *synth);

/*
 * Opens, feeds and closes the card as needed, and returns when to call again at the latest. Trouble
 * with the card is logged once and retried. It does not wait for the card.
 */
nanoseconds sound_player_update(struct sound_player *player, struct sound_route route,
                                nanoseconds now);

/* Only feeds a card that is open. Call it during long work; it returns at once if called early. */
void sound_player_feed(struct sound_player *player, nanoseconds now);

/* Fades out and closes the card. If the sound is on, it waits about 0.1 s for the queue. */
void sound_player_stop(struct sound_player *player);

/*
 * Returns a static phrase such as "no sound card" while there is something to hear but the card has
 * failed, and otherwise NULL. A failure is over once a card has played for a second.
 */
const char *sound_player_problem(const struct sound_player *player);
