/*
 * The screensaver as a state machine with no I/O. Its caller reports events, keeps the rules up to
 * date, carries out the commands, and reports SAVER_TIMEOUT when the deadline has come.
 */
#pragma once

#include "base/base.h"

enum saver_state {
    SAVER_WAITING,    /* The kiosk has the screen, until the machine is idle. */
    SAVER_TAKING,     /* The screen has been asked for. */
    SAVER_BURNING,    /* The fire shows, until input or until it is time to burn down. */
    SAVER_SINKING,    /* The fire is burning down. */
    SAVER_FADING,     /* The picture is fading out. */
    SAVER_BLANK,      /* The display is dark, until input or until the hours begin. */
    SAVER_SWALLOWING, /* The kiosk is back, but input stays grabbed until the waking input ends. */
};

enum saver_event {
    SAVER_TIMEOUT,
    SAVER_INPUT,  /* A user's input, with nothing held down after it. */
    SAVER_PRESS,  /* A user's input, with something held down. */
    SAVER_ALL_UP, /* Nothing is held down any more. */
    SAVER_IDLE,   /* A request to stop waiting, as if the idle time had passed. */
    SAVER_START,  /* A request to burn now, whatever the rules. It restarts the time to blanking. */
    SAVER_SLEEP,  /* A request to burn down and go dark, whatever the rules. */
    SAVER_TAKEN,  /* The screen is ours. */
    SAVER_FAILED, /* The screen could not be taken, or not kept. */
    SAVER_LOST,   /* Somebody switched to another VT. */
    SAVER_DARK,   /* The fade has ended. */
};

/* Bits, to be carried out in this order. */
enum saver_command {
    SAVER_DO_LOG_FAILURE = 1 << 0, /* Given only for the first of a series. */
    SAVER_DO_GIVE_BACK = 1 << 1,   /* Give the screen back. */
    SAVER_DO_UNGRAB = 1 << 2,      /* Release the input devices. */
    SAVER_DO_TAKE = 1 << 3,        /* Grab input, take the screen and fade in. */
    SAVER_DO_BLACK_OUT = 1 << 4,   /* Make the picture black at once. */
    SAVER_DO_FADE_OUT = 1 << 5,
    SAVER_DO_BLANK = 1 << 6,
};

/* What the settings, the time of day and other programs allow. */
struct saver_rules {
    /*
     * How long without input before the fire starts, or NEVER. It is also how long SAVER_START
     * keeps the fire burning outside the hours.
     */
    nanoseconds idle;
    nanoseconds blank_after; /* How long it burns before it goes dark, or NEVER. */
    nanoseconds burn_down;   /* How long before going dark it starts to sink. It may be 0. */
    bool is_closed;          /* It is outside the hours. */
    nanoseconds closes_at;   /* Within the hours: when they end, or NEVER. */
    bool is_inhibited;       /* Some program wants the kiosk to stay on the screen. */
    bool lacks_monitor; /* The fire would not be seen, so even a request leaves the kiosk alone. */
};

struct saver {
    struct saver_rules rules;
    enum saver_state state;
    nanoseconds deadline; /* When to report SAVER_TIMEOUT, or NEVER. */

    /* While the kiosk has the screen. */
    nanoseconds idle_since;
    nanoseconds retry_at;      /* When to try again after a failure, or 0. */
    int failures;              /* In a row, of taking the screen. */
    nanoseconds swallow_limit; /* When SAVER_SWALLOWING ends at the latest. */
    bool held;                 /* The waking key or finger is still down. */

    /* While we have it. */
    bool had_screen;        /* It was ours already, and dark, when SAVER_TAKING began. */
    bool stays_dark;        /* It was taken only to keep it dark. */
    bool was_requested;     /* The fire was last lit by SAVER_START. */
    nanoseconds lit_at;     /* When that was, by a request or not. */
    nanoseconds sinks_from; /* When SAVER_SINKING began. */
    nanoseconds sleeps_at;  /* When SAVER_SLEEP makes it dark, or NEVER. */
    nanoseconds hours_end;  /* When the hours make it dark, or did, or NEVER. */
};

struct saver saver_init(struct saver_rules rules, nanoseconds now);

/* Both return enum saver_command bits. The rules may be set as often as is convenient. */
unsigned saver_update(struct saver *saver, enum saver_event event, nanoseconds now);
unsigned saver_set_rules(struct saver *saver, struct saver_rules rules, nanoseconds now);

/* The share of its usual size that a burn-down leaves the fire: from 1, to 0 when it is out. */
float saver_fire_level(const struct saver *saver, nanoseconds now);

/* A phase is the state as a user sees it. */
enum saver_phase { PHASE_WAITING, PHASE_BURNING, PHASE_DARK };
enum saver_phase saver_phase(const struct saver *saver);
