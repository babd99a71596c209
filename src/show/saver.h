/*
 * The screensaver as a state machine with no I/O. Its caller reports events, carries out the
 * commands, and reports SAVER_TIMEOUT when the deadline has come.
 */
#pragma once

#include "base/base.h"

enum saver_state {
    SAVER_WAITING,    /* The kiosk has the screen, until the machine is idle. */
    SAVER_TAKING,     /* The screen has been asked for. */
    SAVER_BURNING,    /* The fire shows, until input or until it is time to blank. */
    SAVER_FADING,     /* The fire is fading out. */
    SAVER_BLANK,      /* The display is dark, until input. */
    SAVER_SWALLOWING, /* The kiosk is back, but input stays grabbed until the waking input ends. */
};

enum saver_event {
    SAVER_TIMEOUT,
    SAVER_INPUT,  /* A user's input, with nothing held down after it. */
    SAVER_PRESS,  /* A user's input, with something held down. */
    SAVER_ALL_UP, /* Nothing is held down any more. */
    SAVER_START,  /* A request to burn now, and to restart the time to blanking. */
    SAVER_TAKEN,  /* The fire is showing. */
    SAVER_FAILED, /* The screen could not be taken, or not kept. */
    SAVER_LOST,   /* Somebody switched to another VT. */
    SAVER_DARK,   /* The fade has ended. */
};

/* Bits, to be carried out in this order. */
enum saver_command {
    SAVER_DO_COMPLAIN = 1 << 0,  /* Log the failure. Given only for the first of a series. */
    SAVER_DO_GIVE_BACK = 1 << 1, /* Give the screen back. */
    SAVER_DO_UNGRAB = 1 << 2,    /* Release the input devices. */
    SAVER_DO_TAKE = 1 << 3,      /* Grab input, take the screen and fade in. */
    SAVER_DO_FADE_OUT = 1 << 4,
    SAVER_DO_BLANK = 1 << 5,
};

struct saver {
    nanoseconds idle;        /* How long without input before the fire starts, or NEVER. */
    nanoseconds blank_after; /* How long it burns before it goes dark, or NEVER. */

    enum saver_state state;
    nanoseconds deadline;      /* When to report SAVER_TIMEOUT, or NEVER. */
    nanoseconds swallow_limit; /* When SAVER_SWALLOWING ends at the latest. */
    bool held;                 /* The waking key or finger is still down. */
    int failures;              /* In a row, of taking the screen. */
};

struct saver saver_init(nanoseconds idle, nanoseconds blank_after, nanoseconds now);

/* Returns enum saver_command bits. */
unsigned saver_update(struct saver *saver, enum saver_event event, nanoseconds now);
