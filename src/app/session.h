/*
 * Decides what the screen, the input devices and the player do next. The screensaver's state
 * machine runs all three jobs: a plain fire is a screensaver that input does not end.
 */
#pragma once

#include "app/playback.h"
#include "app/takeover.h"
#include "input/devices.h"
#include "show/saver.h"

struct session {
    const struct options *options;
    struct playback *playback;
    struct takeover screen;
    struct devices devices;
    struct saver saver;

    const struct picture *picture; /* the latest, or NULL */
    bool has_started;              /* past the first look at the cards, where mistakes are fatal */
    bool was_arrived, was_ready;
    char last_trouble[sizeof((struct display *)0)->problem];
    const char *obstacle; /* to taking the screen, if known */

    bool finished;
    enum exit_code exit_code;
};

/* For the keyboards at the screen, to which --lock applies, or for the user's own terminal. */
struct input_listener session_listener(struct session *session, bool is_public);

void session_start(struct session *session);
void session_signal(struct session *session, int number);

/* Does all that is due, and returns when to call again at the latest. */
nanoseconds session_update(struct session *session);
