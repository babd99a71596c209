/* Plays a synthesiser on a sound card, and holds the card only while there is something to hear. */
#pragma once

#include <limits.h>

#include "sound/pcm.h"
#include "sound/synth/synth.h"

/* A route says where the sound should go, and may change between any two calls. */
struct sound_route {
    const char *device;    /* With an empty ALSA name, the player chooses a device. */
    const char *connector; /* The fire is shown on this connector, which is NULL in a terminal. */
};

struct sound_player {
    struct synth *synth;
    const char *drm_folder; /* The monitors' EDIDs are read from here. */
    struct pcm pcm;
    char device[PATH_MAX]; /* The ALSA name stays here after the device is closed. */

    /* alsa-lib reads its configuration only once, so the owner's default is looked up only once. */
    const char *owner_default;
    bool knows_owner_default;

    nanoseconds next_choice; /* The right device is looked for again at this time. */
    nanoseconds fed_at;
    nanoseconds progress_at; /* A card is stuck if its queue has long had no room. */
    nanoseconds audible_at;
    int64_t samples_since_open;
    int error;      /* The last negative errno value is kept until a card has played again. */
    bool is_wanted; /* There was something to hear at the last update, and no stop since. */
};

void sound_player_init(struct sound_player *player, struct synth *synth);

/*
 * Opens, feeds and closes the card as needed, and returns when to call again at the latest. Trouble
 * with the card is logged once and retried. It does not wait for the card.
 */
nanoseconds sound_player_update(struct sound_player *player, struct sound_route route,
                                nanoseconds now);

/* Feeds the card if it is open. Call it during long work; it returns at once if called early. */
void sound_player_feed(struct sound_player *player, nanoseconds now);

/* Fades out and closes the card. If the sound is on, it waits about 0.1 s for the queue. */
void sound_player_stop(struct sound_player *player);

/*
 * Returns a static phrase such as "no sound card" while there is something to hear but the card has
 * failed, and otherwise NULL. A failure is over once a card has played for a second.
 */
const char *sound_player_problem(const struct sound_player *player);
