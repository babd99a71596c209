/*
 * Decides what the screen, the input devices and the player do next. The screensaver's state
 * machine runs all three jobs: a plain fire is a screensaver that input does not end.
 */
#pragma once

#include "app/playback.h"
#include "app/takeover.h"
#include "input/devices.h"
#include "show/saver.h"

struct burner {
    const struct options *options;
    struct player *player;
    struct screen screen;
    struct devices devices;
    struct saver saver;

    const struct picture *picture; /* the latest, or NULL */
    bool has_started;              /* past the first look at the cards, where mistakes are fatal */
    bool was_arrived, was_ready;
    char last_trouble[sizeof((struct display *)0)->trouble];
    const char *obstacle; /* to taking the screen, if known */

    bool finished;
    enum exit_code exit_code;
};

/* For the keyboards at the screen, to which --lock applies, or for the user's own terminal. */
struct listener burner_listener(struct burner *burner, bool is_public);

void burner_start(struct burner *burner);
void burner_signal(struct burner *burner, int number);

/* Does all that is due, and returns when to call again at the latest. */
nanoseconds burner_update(struct burner *burner);
