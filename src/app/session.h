/*
 * One run on the real display. It joins the takeover, the input devices and the playback, and
 * decides what each does next; the poll loop that drives it is in modes/run_display.c.
 *
 * The screensaver's state machine (show/saver.h) serves a plain fire, --saver and --watch alike: a
 * plain fire is a screensaver that input does not end.
 */
#pragma once

#include "app/playback.h"
#include "app/takeover.h"
#include "input/devices.h"
#include "show/saver.h"

/* The caller sets the first two fields, zeroes the rest, and sets up `takeover` and `devices`. */
struct session {
    const struct options *options; /* Not owned. */
    struct playback *playback;     /* Not owned. */
    struct takeover takeover;
    struct devices devices;
    struct saver saver;

    nanoseconds now;
    const struct picture *picture; /* The latest one, or NULL. */
    int take_error;                /* The errno with which takeover_begin() failed, or 0. */
    bool waits_for_display;        /* A missing permission or monitor no longer ends the run. */
    bool was_on_screen;            /* At the last update. */
    bool had_output;               /* At the last frame. */
    char logged_problem[sizeof((struct display *)0)->problem];

    bool finished;
    enum exit_code exit_code; /* Valid once it has finished. */
};

/* `is_public` is for input at the screen, to which --lock applies, not the user's own terminal. */
struct input_listener session_listener(struct session *session, bool is_public);

/* The session reads no clock. Tell it the time before any of the calls below, and before input. */
void session_set_time(struct session *session, nanoseconds now);

void session_start(struct session *session);
void session_signal(struct session *session, int number);

/* Follows the screensaver's timers, the VT and the cards. Opening a card can take a while. */
void session_update(struct session *session);

/* Makes and shows a frame, if one is due. Returns when to update again at the latest. */
nanoseconds session_show_frame(struct session *session);
