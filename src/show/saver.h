/*
 * The screensaver as a state machine with no I/O. Its caller reports events, carries out the
 * commands, and reports SAVER_TIMEOUT when the deadline has come.
 */
#pragma once

#include "base/base.h"

enum saver_state {
    SAVER_WAITING,    /* for the machine to be idle */
    SAVER_TAKING,     /* the screen */
    SAVER_BURNING,    /* until input, or until it is time to blank */
    SAVER_FADING,     /* out */
    SAVER_BLANK,      /* until input */
    SAVER_SWALLOWING, /* the screen is back, but the waking input is not over */
};

enum saver_event {
    SAVER_TIMEOUT,
    SAVER_INPUT,  /* from a user, with nothing held down after it */
    SAVER_PRESS,  /* from a user, with something held down */
    SAVER_ALL_UP, /* nothing is held any more */
    SAVER_START,  /* burn now, and count the time to blanking afresh */
    SAVER_TAKEN,  /* the fire is on the screen */
    SAVER_FAILED, /* the screen could not be taken, or not kept */
    SAVER_LOST,   /* somebody switched to another VT */
    SAVER_DARK,   /* the fade is over */
};

/* Bits, to be carried out in this order. */
enum saver_command {
    SAVER_DO_COMPLAIN = 1 << 0, /* only once in a run of failures */
    SAVER_DO_GIVE_BACK = 1 << 1,
    SAVER_DO_UNGRAB = 1 << 2,
    SAVER_DO_TAKE = 1 << 3, /* grab input, take the screen, fade in */
    SAVER_DO_FADE_OUT = 1 << 4,
    SAVER_DO_BLANK = 1 << 5,
};

struct saver {
    nanoseconds idle;
    nanoseconds blank_after; /* or NEVER */

    enum saver_state state;
    nanoseconds deadline;
    nanoseconds swallow_limit;
    bool held;
    int failures;
};

struct saver saver_init(nanoseconds idle, nanoseconds blank_after, nanoseconds now);

/* Returns enum saver_command bits. */
unsigned saver_update(struct saver *saver, enum saver_event event, nanoseconds now);
