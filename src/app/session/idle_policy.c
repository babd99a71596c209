#include "app/session/idle_policy.h"

#include <string.h>
#include <unistd.h>

#include "system/minute_timer.h"
#include "system/sound_cards.h"

enum { POLL_TIMER, POLL_LOGIND };

/* ALSA does not announce that a stream starts, so we look this often, or twice in an idle time. */
static const nanoseconds SOUND_CHECK_INTERVAL = 5 * SECOND;

/*
 * Returns false if the hours never begin or end. Otherwise it runs every minute, because nothing
 * announces a new time zone.
 */
static bool read_wall_clock(struct idle_policy *policy, nanoseconds now)
{
    struct timespec wall;

    /* time() may lag behind the timer by a tick, and still be in the old minute. */
    clock_gettime(CLOCK_REALTIME, &wall);
    tzset();

    time_t next_change = hours_next_change(&policy->setup.hours, wall.tv_sec);
    policy->rules.is_closed = !hours_are_open(&policy->setup.hours, wall.tv_sec);
    policy->rules.closes_at = policy->rules.is_closed || !next_change
                                  ? NEVER
                                  : now + (next_change - wall.tv_sec) * SECOND - wall.tv_nsec;
    return next_change != 0;
}

bool idle_policy_init(struct idle_policy *policy)
{
    *policy = (struct idle_policy){.timer_fd = minute_timer_open(), .next_sound_check = NEVER};
    return policy->timer_fd >= 0;
}

void idle_policy_finish(struct idle_policy *policy)
{
    if (policy->timer_fd > 0)
        close(policy->timer_fd);
    logind_close(&policy->logind);
}

void idle_policy_configure(struct idle_policy *policy, const struct options *options,
                           nanoseconds now)
{
    policy->setup.is_watching = options->watch;
    policy->setup.stay_awake = options->watch ? options->stay_awake : 0;
    policy->rules.idle = options->idle;
    policy->rules.blank_after = options->blank_after;
    policy->rules.burn_down = options->burn_down;
    if (strcmp(policy->setup.hours.text, options->hours.text) != 0) {
        policy->setup.hours = options->hours;
        minute_timer_set_running(policy->timer_fd, read_wall_clock(policy, now));
    }
}

void idle_policy_poll_fds(const struct idle_policy *policy, struct pollfd fds[IDLE_POLICY_FD_COUNT])
{
    fds[POLL_TIMER] = (struct pollfd){.fd = policy->timer_fd, .events = POLLIN};
    fds[POLL_LOGIND] = logind_poll_fd(&policy->logind);
}

void idle_policy_dispatch(struct idle_policy *policy, const struct pollfd fds[IDLE_POLICY_FD_COUNT],
                          nanoseconds now)
{
    if (fds[POLL_TIMER].revents) {
        minute_timer_acknowledge(policy->timer_fd);
        read_wall_clock(policy, now);
    }
    if (fds[POLL_LOGIND].revents)
        logind_update(&policy->logind, now);
}

static void update_sound(struct idle_policy *policy, const struct saver *saver, nanoseconds now)
{
    if (saver->state != SAVER_WAITING || !(policy->setup.stay_awake & STAY_AWAKE_SOUND)) {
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
    if (!(policy->setup.stay_awake & STAY_AWAKE_INHIBITORS))
        logind_close(&policy->logind);
    else if (now >= logind_deadline(&policy->logind))
        logind_update(&policy->logind, now);
    update_sound(policy, saver, now);
    policy->rules.is_inhibited = logind_inhibits_idle(&policy->logind) ||
                                 policy->sound_is_playing ||
                                 (policy->setup.is_watching && policy->client_inhibits);
    return policy->rules;
}

nanoseconds idle_policy_deadline(const struct idle_policy *policy)
{
    if (!(policy->setup.stay_awake & STAY_AWAKE_INHIBITORS))
        return policy->next_sound_check;
    return earlier(policy->next_sound_check, logind_deadline(&policy->logind));
}
