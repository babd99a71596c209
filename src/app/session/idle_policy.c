#include "app/session/idle_policy.h"

#include "base/clock.h"
#include "system/sound_cards.h"

/* The end of the hours is looked for this far beyond a burn-down, and again every minute. */
static const nanoseconds LOOK_AHEAD = SECOND * 3600 * 24;
static const nanoseconds LOOK_AHEAD_MAX = 15 * SECOND * 3600 * 24;

/* ALSA does not announce that a stream starts, so we look this often, or twice in an idle time. */
static const nanoseconds SOUND_CHECK_INTERVAL = 5 * SECOND;

void idle_policy_finish(struct idle_policy *policy)
{
    logind_close(&policy->logind);
}

void idle_policy_configure(struct idle_policy *policy, const struct options *options,
                           nanoseconds now)
{
    struct timespec wall = clock_wall();
    time_t limit =
        wall.tv_sec + (time_t)(earlier(options->burn_down + LOOK_AHEAD, LOOK_AHEAD_MAX) / SECOND);
    bool is_closed = !hours_are_open(&options->hours, &options->holidays, wall.tv_sec);
    time_t end =
        is_closed ? 0 : hours_next_change(&options->hours, &options->holidays, wall.tv_sec, limit);

    policy->is_watching = options->watch;
    policy->stay_awake = options->watch ? options->stay_awake : 0;
    policy->rules = (struct saver_rules){
        .idle = options->idle,
        .blank_after = options->blank_after,
        .burn_down = options->burn_down,
        .is_closed = is_closed,
        .closes_at = end ? now + (end - wall.tv_sec) * SECOND - wall.tv_nsec : NEVER,
    };
}

static void update_sound(struct idle_policy *policy, const struct saver *saver, nanoseconds now)
{
    if (saver->state != SAVER_WAITING || !(policy->stay_awake & STAY_AWAKE_SOUND)) {
        policy->sound_is_playing = false;
        policy->next_sound_check = NEVER;
        return;
    }
    /* There is one last look before the screen is taken. */
    if (policy->next_sound_check != NEVER &&
        now < earlier(policy->next_sound_check, saver->deadline))
        return;
    policy->sound_is_playing = sound_cards_are_playing("/proc/asound");
    policy->next_sound_check = now + earlier(SOUND_CHECK_INTERVAL, policy->rules.idle / 2);
}

struct saver_rules idle_policy_update(struct idle_policy *policy, const struct saver *saver,
                                      nanoseconds now)
{
    if (!(policy->stay_awake & STAY_AWAKE_INHIBITORS))
        logind_close(&policy->logind);
    else if (now >= logind_deadline(&policy->logind))
        logind_update(&policy->logind, now);
    update_sound(policy, saver, now);
    policy->rules.is_inhibited = logind_inhibits_idle(&policy->logind) ||
                                 policy->sound_is_playing ||
                                 (policy->is_watching && policy->client_inhibits);
    return policy->rules;
}

nanoseconds idle_policy_deadline(const struct idle_policy *policy)
{
    if (!(policy->stay_awake & STAY_AWAKE_INHIBITORS))
        return policy->next_sound_check;
    return earlier(policy->next_sound_check, logind_deadline(&policy->logind));
}
