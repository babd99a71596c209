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
    SAVER_INPUT,  /* A user has given input, and holds nothing down. */
    SAVER_PRESS,  /* A user has given input, and holds something down. */
    SAVER_ALL_UP, /* Nothing is held down any more. */
    SAVER_IDLE,   /* Stop waiting, as if the idle time had passed. */
    SAVER_START,  /* Burn now, whatever the rules, and restart the time to blanking. */
    SAVER_SLEEP,  /* Burn down and go dark, whatever the rules. */
    SAVER_TAKEN,  /* The screen is ours. */
    SAVER_FAILED, /* The screen could not be taken, or not kept. */
    SAVER_LOST,   /* Somebody switched to another VT. */
    SAVER_DARK,   /* The fade has ended. */
};

/* The caller carries these bits out in this order. */
enum saver_command {
    SAVER_DO_LOG_FAILURE = 1 << 0, /* Only the first failure of a series is logged. */
    SAVER_DO_GIVE_BACK = 1 << 1,   /* Give the screen back. */
    SAVER_DO_UNGRAB = 1 << 2,      /* Release the input devices. */
    SAVER_DO_TAKE = 1 << 3,        /* Grab input, take the screen and fade in. */
    SAVER_DO_BLACK_OUT = 1 << 4,   /* Make the picture black at once. */
    SAVER_DO_FADE_OUT = 1 << 5,
    SAVER_DO_BLANK = 1 << 6,
};

/*
 * The rules say what the settings, the time of day and other programs allow. A time may be NEVER.
 */
struct saver_rules {
    /*
     * The fire starts after this long without input. SAVER_START also keeps it burning for this
     * long outside the hours.
     */
    nanoseconds idle;
    nanoseconds blank_after; /* The fire goes dark after burning this long. */
    nanoseconds burn_down;   /* It starts to sink this long before it goes dark. */
    bool is_closed;          /* It is outside the hours. */
    nanoseconds closes_at;   /* Within the hours, this says when they end. */
    nanoseconds timer_end;   /* A sleep timer makes the fire dark at this time, unless it is 0. */
    bool is_inhibited;       /* Some program wants the kiosk to stay on the screen. */
    bool lacks_monitor; /* The fire would not be seen, so even a request leaves the kiosk alone. */
};

struct saver {
    struct saver_rules rules;
    enum saver_state state;
    nanoseconds deadline; /* SAVER_TIMEOUT is due at this time, which may be NEVER. */

    /* These matter while the kiosk has the screen. */
    nanoseconds idle_since;
    nanoseconds retry_at; /* After a failure the next try is at this time. It is 0 otherwise. */
    int failures;         /* Taking the screen has failed this often in a row. */
    nanoseconds swallow_limit; /* SAVER_SWALLOWING ends by this time. */
    bool held;                 /* The waking key or finger is still down. */

    /* These matter while we have the screen. */
    bool had_screen;        /* It was ours already, and dark, when SAVER_TAKING began. */
    bool stays_dark;        /* It was taken only to keep it dark. */
    bool has_sunk;          /* The last fade followed a burn-down. */
    bool was_requested;     /* The fire was last lit by SAVER_START. */
    nanoseconds lit_at;     /* It was last lit at this time, by a request or not. */
    nanoseconds sinks_from; /* SAVER_SINKING began at this time. */
    nanoseconds sleeps_at;  /* SAVER_SLEEP makes it dark at this time, or it is NEVER. */
    nanoseconds hours_end;  /* The hours make or made it dark at this time, or it is NEVER. */
};

struct saver saver_init(struct saver_rules rules, nanoseconds now);

/* Both return enum saver_command bits. The rules may be set as often as is convenient. */
unsigned saver_update(struct saver *saver, enum saver_event event, nanoseconds now);
unsigned saver_set_rules(struct saver *saver, struct saver_rules rules, nanoseconds now);

/*
 * Returns the share of its usual size that a burn-down leaves the fire, which is 0 once it is out.
 */
float saver_fire_level(const struct saver *saver, nanoseconds now);

/* A phase is the state as a user sees it. */
enum saver_phase { PHASE_WAITING, PHASE_BURNING, PHASE_DARK };
enum saver_phase saver_phase(const struct saver *saver);
