/*
 * Watches what decides whether the fire may burn, apart from input: the time of day, and whatever
 * keeps the screensaver away. It turns that and its set-up into the screensaver's rules.
 */
#pragma once

#include "options/options.h"
#include "show/saver.h"
#include "system/logind.h"

enum { IDLE_POLICY_FD_COUNT = 2 };

struct idle_policy {
    struct {
        struct hours hours;
        bool is_watching; /* Only --watch has a kiosk to stay away from. */
        int stay_awake;
    } setup;
    struct saver_rules rules;

    int timer_fd;
    struct logind logind;
    bool sound_is_playing;
    nanoseconds next_sound_check; /* It is NEVER while sound does not matter. */
    bool client_inhibits;         /* The caller sets this. */
};

/* Logs the cause of a failure. Finish it in either case. Finishing all zeroes does nothing. */
bool idle_policy_init(struct idle_policy *policy);
void idle_policy_finish(struct idle_policy *policy);

void idle_policy_configure(struct idle_policy *policy, const struct options *options,
                           nanoseconds now);

/* The first fills in what to poll, and the second handles what poll has found there. */
void idle_policy_poll_fds(const struct idle_policy *policy,
                          struct pollfd fds[IDLE_POLICY_FD_COUNT]);
void idle_policy_dispatch(struct idle_policy *policy, const struct pollfd fds[IDLE_POLICY_FD_COUNT],
                          nanoseconds now);

/*
 * Does what is due, and returns the rules. Call it again by idle_policy_deadline(). Sound counts
 * only while the screensaver waits: a chime must not end the fire or wake a dark display.
 */
struct saver_rules idle_policy_update(struct idle_policy *policy, const struct saver *saver,
                                      nanoseconds now);
nanoseconds idle_policy_deadline(const struct idle_policy *policy);
