/*
 * One run on the real display. It joins the takeover, the input devices and the playback, and
 * decides what each does next; the poll loop that drives it is in modes/run_display.c.
 *
 * The screensaver's state machine (show/saver.h) serves a plain fire, --saver and --watch alike: a
 * plain fire is a screensaver that input does not end.
 */
#pragma once

#include "app/conditions.h"
#include "app/playback.h"
#include "app/takeover.h"
#include "display/survey.h"
#include "input/devices.h"
#include "show/saver.h"

/* The caller sets the first two fields, zeroes the rest, and sets up the next three. */
struct session {
    const struct options *options; /* Not owned. */
    struct playback *playback;     /* Not owned. */
    struct takeover takeover;
    struct devices devices;
    struct conditions conditions;
    struct saver saver;

    struct survey monitors;  /* Only a screensaver keeps this up to date. */
    nanoseconds next_survey; /* When to look at the monitors again, or NEVER. */

    nanoseconds now;
    const struct picture *picture; /* The latest one, or NULL. */
    int take_error;                /* The errno with which takeover_begin() failed, or 0. */
    bool waits_for_display;        /* A missing permission or monitor no longer ends the run. */
    bool was_on_screen;            /* At the last update. */
    bool is_in_background;         /* The user has switched away from a plain fire. */
    bool was_recovering;           /* The display, at the last update. */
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

/* Call it when a card or a monitor has come or gone. */
void session_hotplug(struct session *session);

/* Shows the fire now, even outside the hours or while inhibited. */
void session_burn(struct session *session);

/* Counts as input: it brings a kiosk back, or lights a plain fire. */
void session_wake(struct session *session);

/* Burns down and goes dark, until input, a request or the next beginning of the hours. */
void session_sleep(struct session *session);

/* Whether some client keeps the screensaver away. It matters only with --watch. */
void session_set_inhibited(struct session *session, bool inhibited);

/* Whether anything does: a client, logind or a sound card. */
bool session_is_inhibited(const struct session *session);

/* "waiting", "burning" or "dark". */
const char *session_state_name(const struct session *session);

/* Follows the options, the timers, the VT and the cards. It may block to open a card. */
void session_update(struct session *session);

/* Makes and shows a frame, if one is due. Returns when to update again at the latest. */
nanoseconds session_show_frame(struct session *session);
