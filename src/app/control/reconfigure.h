/*
 * Changes the settings of a running fire: builds the new ones, swaps them in, and lets each part
 * take what has changed. If a part refuses, the old settings are swapped back.
 */
#pragma once

#include "app/session.h"
#include "options/command_line.h"

struct running_fire {
    struct settings *settings; /* The playback and the session point to its options. */
    struct playback *playback;
    struct session *session;  /* NULL in a terminal preview. */
    bool is_display_outdated; /* It has yet to take its new settings. */
};

/* The options, with whatever the keys have changed since. */
void reconfigure_get(const struct running_fire *fire, struct options *present);

/*
 * Both log the cause of a refusal, and then have changed nothing. A caller that is not trusted may
 * name only public files.
 */
bool reconfigure_set(struct running_fire *fire, const char *const *assignments, int count,
                     bool is_trusted);
bool reconfigure_reload(struct running_fire *fire);

/* Call it before each frame. It catches up on a change that a dark display had to put off. */
void reconfigure_update(struct running_fire *fire);

/* For a terminal preview: true once after each change to the display's settings. */
bool reconfigure_take_display_change(struct running_fire *fire);
