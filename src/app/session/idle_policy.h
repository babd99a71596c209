/*
 * Watches what decides whether the fire may burn, apart from input: the time of day, and whatever
 * keeps the screensaver away. It turns that and its set-up into the screensaver's rules.
 */
#pragma once

#include "options/options.h"
#include "show/saver.h"
#include "system/logind.h"

/* All zero is a policy that has yet to be configured. */
struct idle_policy {
    struct saver_rules rules;
    bool is_watching; /* Only --watch has a kiosk to stay away from. */
    int stay_awake;

    /* The caller polls logind's descriptor, and updates it when that is ready. */
    struct logind logind;
    bool sound_is_playing;
    nanoseconds next_sound_check; /* It is NEVER while sound does not matter. */
    bool client_inhibits;         /* The caller sets this. */
};

/* It also reads the wall clock, so call it again every minute while the hours can change. */
void idle_policy_configure(struct idle_policy *policy, const struct options *options,
                           nanoseconds now);
void idle_policy_finish(struct idle_policy *policy);

/*
 * Does what is due, and returns the rules. Call it again by idle_policy_deadline(). Sound counts
 * only while the screensaver waits: a chime must not end the fire or wake a dark display.
 */
struct saver_rules idle_policy_update(struct idle_policy *policy, const struct saver *saver,
                                      nanoseconds now);
nanoseconds idle_policy_deadline(const struct idle_policy *policy);
