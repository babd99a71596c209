/*
 * Watches what decides whether the fire may burn, apart from input: the time of day, and whatever
 * keeps the screensaver away. It turns that and the options into the screensaver's rules, and
 * follows changes to the options by itself.
 */
#pragma once

#include "options/options.h"
#include "show/saver.h"
#include "system/logind.h"

enum { CONDITIONS_FD_COUNT = 2 };

struct conditions {
    const struct options *options; /* Not owned. */

    int timer_fd;
    struct hours hours; /* Those that the next three were worked out from. */
    bool is_closed;
    time_t next_change;    /* When the hours begin or end, or 0 if they never do. */
    nanoseconds closes_at; /* As in struct saver_rules. */

    struct logind logind;
    bool sound_is_playing;
    nanoseconds next_sound_check; /* NEVER while sound does not matter. */
    bool client_inhibits;         /* The caller sets this. */
};

/* Logs the cause of a failure. Finish it in either case; finishing all zeroes does nothing. */
bool conditions_init(struct conditions *conditions, const struct options *options, nanoseconds now);
void conditions_finish(struct conditions *conditions);

/* Fills in what to poll, and handles what poll found there. */
void conditions_poll_fds(const struct conditions *conditions,
                         struct pollfd fds[CONDITIONS_FD_COUNT]);
void conditions_dispatch(struct conditions *conditions,
                         const struct pollfd fds[CONDITIONS_FD_COUNT], nanoseconds now);

/*
 * Does what is due. Call it again by conditions_deadline(). Sound counts only while the screensaver
 * waits: a chime must not end the fire or wake a dark display.
 */
void conditions_update(struct conditions *conditions, const struct saver *saver, nanoseconds now);
nanoseconds conditions_deadline(const struct conditions *conditions);

struct saver_rules conditions_rules(const struct conditions *conditions);
