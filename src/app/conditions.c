#include "app/conditions.h"

#include <string.h>
#include <unistd.h>

#include "system/minute_timer.h"
#include "system/sound_cards.h"

enum { POLL_TIMER, POLL_LOGIND };

/* ALSA does not announce that a stream starts, so we look this often, or twice in an idle time. */
static const nanoseconds SOUND_CHECK_INTERVAL = 5 * SECOND;

/* Nothing announces a new time zone either, but this runs every minute. */
static void read_wall_clock(struct conditions *conditions, nanoseconds now)
{
    struct timespec wall;

    /* time() may lag behind the timer by a tick, and still be in the old minute. */
    clock_gettime(CLOCK_REALTIME, &wall);
    tzset();
    conditions->is_closed = !hours_are_open(&conditions->hours, wall.tv_sec);
    conditions->next_change = hours_next_change(&conditions->hours, wall.tv_sec);
    conditions->closes_at = NEVER;
    if (!conditions->is_closed && conditions->next_change)
        conditions->closes_at =
            now + (conditions->next_change - wall.tv_sec) * SECOND - wall.tv_nsec;
}

static void take_hours(struct conditions *conditions, nanoseconds now)
{
    conditions->hours = conditions->options->hours;
    read_wall_clock(conditions, now);
    minute_timer_set_running(conditions->timer_fd, conditions->next_change != 0);
}

bool conditions_init(struct conditions *conditions, const struct options *options, nanoseconds now)
{
    *conditions = (struct conditions){
        .options = options,
        .timer_fd = minute_timer_open(),
        .next_sound_check = NEVER,
    };
    if (conditions->timer_fd < 0)
        return false;
    take_hours(conditions, now);
    return true;
}

void conditions_finish(struct conditions *conditions)
{
    if (conditions->options && conditions->timer_fd >= 0)
        close(conditions->timer_fd);
    logind_close(&conditions->logind);
}

void conditions_poll_fds(const struct conditions *conditions,
                         struct pollfd fds[CONDITIONS_FD_COUNT])
{
    fds[POLL_TIMER] = (struct pollfd){.fd = conditions->timer_fd, .events = POLLIN};
    fds[POLL_LOGIND] = logind_poll_fd(&conditions->logind);
}

void conditions_dispatch(struct conditions *conditions,
                         const struct pollfd fds[CONDITIONS_FD_COUNT], nanoseconds now)
{
    if (fds[POLL_TIMER].revents) {
        minute_timer_acknowledge(conditions->timer_fd);
        read_wall_clock(conditions, now);
    }
    if (fds[POLL_LOGIND].revents)
        logind_update(&conditions->logind, now);
}

/* Only --watch has a kiosk to stay away from. */
static bool stays_awake_for(const struct conditions *conditions, int reason)
{
    return conditions->options->watch && (conditions->options->stay_awake & reason);
}

static void update_sound(struct conditions *conditions, const struct saver *saver, nanoseconds now)
{
    if (saver->state != SAVER_WAITING || !stays_awake_for(conditions, STAY_AWAKE_SOUND)) {
        conditions->sound_is_playing = false;
        conditions->next_sound_check = NEVER;
        return;
    }
    /* There is one last look before the screen is taken. */
    if (conditions->next_sound_check != NEVER &&
        now < earlier(conditions->next_sound_check, saver->deadline))
        return;
    conditions->sound_is_playing = sound_cards_are_playing("/proc/asound");
    conditions->next_sound_check =
        now + earlier(SOUND_CHECK_INTERVAL, conditions->options->idle / 2);
}

void conditions_update(struct conditions *conditions, const struct saver *saver, nanoseconds now)
{
    if (strcmp(conditions->hours.text, conditions->options->hours.text) != 0)
        take_hours(conditions, now);
    if (!stays_awake_for(conditions, STAY_AWAKE_INHIBITORS))
        logind_close(&conditions->logind);
    else if (now >= logind_deadline(&conditions->logind))
        logind_update(&conditions->logind, now);
    update_sound(conditions, saver, now);
}

nanoseconds conditions_deadline(const struct conditions *conditions)
{
    if (!stays_awake_for(conditions, STAY_AWAKE_INHIBITORS))
        return conditions->next_sound_check;
    return earlier(conditions->next_sound_check, logind_deadline(&conditions->logind));
}

struct saver_rules conditions_rules(const struct conditions *conditions)
{
    const struct options *options = conditions->options;

    return (struct saver_rules){
        .idle = options->idle,
        .blank_after = options->blank_after,
        .burn_down = options->burn_down,
        .is_closed = conditions->is_closed,
        .closes_at = conditions->closes_at,
        .is_inhibited = logind_inhibits_idle(&conditions->logind) || conditions->sound_is_playing ||
                        (options->watch && conditions->client_inhibits),
    };
}
