/*
 * The saver remembers when things happened, such as the last input or the lighting of the fire,
 * and works its deadline out from those moments and the rules. So the rules can change in any
 * state, by a reload or a jump of the clock, and need no transitions of their own. Only two changes
 * act like events: the hours begin, which lights a dark display, and an inhibitor appears, which
 * brings the kiosk back.
 *
 * A burn-down ends at the time that was set for going dark, so it starts before that.
 */
#include "show/saver.h"

static const nanoseconds TAKE_TIMEOUT = 3 * SECOND;
static const nanoseconds FADE_TIMEOUT = 5 * SECOND;

/* Input stays grabbed this long after the waking input, to swallow the second tap of two. */
static const nanoseconds DOUBLE_TAP_TIME = 200 * MILLISECOND;

/* Input is released this long after waking, even if a key is still down. */
static const nanoseconds STUCK_KEY_TIMEOUT = 3 * SECOND;

/* The delay before another try at taking the screen doubles with each failure. */
static const nanoseconds FIRST_RETRY_DELAY = 10 * SECOND;
enum { RETRY_DOUBLINGS_MAX = 5 };

/* A sleep timer is watched from the sofa, so it burns down for at least this long. */
static const nanoseconds TIMER_BURN_DOWN = 60 * SECOND;

/* The flames sink for this share of a burn-down. For the rest, the embers cool. */
static const float SINKING_SHARE = 0.9f;

static nanoseconds after(nanoseconds moment, nanoseconds span)
{
    return span == NEVER ? NEVER : moment + span;
}

static void enter(struct saver *saver, enum saver_state state, nanoseconds deadline)
{
    saver->state = state;
    saver->deadline = deadline;
}

static bool has_screen(const struct saver *saver)
{
    return saver->state != SAVER_WAITING && saver->state != SAVER_SWALLOWING;
}

static bool is_burning(const struct saver *saver)
{
    return saver->state == SAVER_BURNING || saver->state == SAVER_SINKING;
}

static bool is_input(enum saver_event event)
{
    return event == SAVER_INPUT || event == SAVER_PRESS;
}

static void plan_waiting(struct saver *saver)
{
    nanoseconds due =
        saver->retry_at ? saver->retry_at : after(saver->idle_since, saver->rules.idle);

    enter(saver, SAVER_WAITING,
          saver->rules.is_inhibited || saver->rules.lacks_monitor ? NEVER : due);
}

static void start_waiting(struct saver *saver, nanoseconds now)
{
    saver->idle_since = now;
    saver->retry_at = 0;
    plan_waiting(saver);
}

struct saver saver_init(struct saver_rules rules, nanoseconds now)
{
    struct saver saver = {.rules = rules, .hours_end = rules.is_closed ? now : rules.closes_at};

    start_waiting(&saver, now);
    return saver;
}

/* Returns when the burning fire is to go dark, or NEVER. */
static nanoseconds dark_time(const struct saver *saver)
{
    nanoseconds allowed_until = saver->hours_end;
    nanoseconds requested_until = after(saver->lit_at, saver->rules.idle);

    if (saver->was_requested && requested_until > allowed_until)
        allowed_until = requested_until;
    allowed_until = earlier(allowed_until, saver->rules.timer_end ?: NEVER);
    return earlier(earlier(allowed_until, saver->sleeps_at),
                   after(saver->lit_at, saver->rules.blank_after));
}

/* Chooses between burning, sinking and fading, by the time that is left. */
static unsigned plan_burning(struct saver *saver, nanoseconds now)
{
    nanoseconds dark_at = dark_time(saver);
    nanoseconds sinks_at = dark_at == NEVER ? NEVER : dark_at - saver->rules.burn_down;

    if (saver->rules.timer_end)
        sinks_at = earlier(sinks_at, saver->rules.timer_end - TIMER_BURN_DOWN);
    if (now >= dark_at) {
        saver->has_sunk = saver->state == SAVER_SINKING;
        enter(saver, SAVER_FADING, now + FADE_TIMEOUT);
        return SAVER_DO_FADE_OUT;
    }
    if (now < sinks_at) {
        enter(saver, SAVER_BURNING, sinks_at);
        return 0;
    }
    if (saver->state != SAVER_SINKING)
        saver->sinks_from = now;
    enter(saver, SAVER_SINKING, dark_at);
    return 0;
}

static unsigned start_burning(struct saver *saver, nanoseconds now)
{
    saver->state = SAVER_BURNING;
    saver->lit_at = now;
    saver->sleeps_at = NEVER;
    return plan_burning(saver, now);
}

static unsigned step_aside(struct saver *saver, nanoseconds now)
{
    start_waiting(saver, now);
    return SAVER_DO_GIVE_BACK | SAVER_DO_UNGRAB;
}

static unsigned take(struct saver *saver, bool stays_dark, nanoseconds now)
{
    if (saver->rules.lacks_monitor)
        return has_screen(saver) ? step_aside(saver, now) : 0;
    if (saver->state != SAVER_TAKING)
        saver->had_screen = has_screen(saver);
    saver->stays_dark = stays_dark;
    enter(saver, SAVER_TAKING, now + TAKE_TIMEOUT);
    return SAVER_DO_TAKE | (stays_dark ? SAVER_DO_BLACK_OUT : 0);
}

static unsigned light(struct saver *saver, bool is_requested, nanoseconds now)
{
    saver->was_requested = is_requested;
    if (is_burning(saver))
        return start_burning(saver, now);
    if (saver->state == SAVER_TAKING && !saver->stays_dark)
        return 0;
    return take(saver, !is_requested && saver->rules.is_closed, now);
}

static unsigned go_to_sleep(struct saver *saver, nanoseconds now)
{
    if (is_burning(saver)) {
        saver->sleeps_at = earlier(saver->sleeps_at, now + saver->rules.burn_down);
        return plan_burning(saver, now);
    }
    if (saver->state == SAVER_FADING || saver->state == SAVER_BLANK)
        return 0;
    return take(saver, true, now);
}

static unsigned fail(struct saver *saver, nanoseconds now)
{
    unsigned report = saver->failures ? 0 : SAVER_DO_LOG_FAILURE;

    saver->retry_at = now + (FIRST_RETRY_DELAY << saver->failures);
    saver->failures = min_int(saver->failures + 1, RETRY_DOUBLINGS_MAX);
    plan_waiting(saver);
    return report | SAVER_DO_GIVE_BACK | SAVER_DO_UNGRAB;
}

static void swallow(struct saver *saver, bool held, nanoseconds now)
{
    saver->held = held;
    enter(saver, SAVER_SWALLOWING,
          earlier(held ? NEVER : now + DOUBLE_TAP_TIME, saver->swallow_limit));
}

static unsigned while_waiting(struct saver *saver, enum saver_event event, nanoseconds now)
{
    if (event == SAVER_TIMEOUT || event == SAVER_IDLE)
        return light(saver, false, now);
    if (is_input(event))
        start_waiting(saver, now);
    return 0;
}

static unsigned while_swallowing(struct saver *saver, enum saver_event event, nanoseconds now)
{
    if (event == SAVER_TIMEOUT) {
        start_waiting(saver, now);
        return SAVER_DO_UNGRAB;
    }
    /* Mere motion does not prolong the grab, or a moving mouse would never reach the kiosk. */
    if (event == SAVER_PRESS || (event == SAVER_ALL_UP && saver->held))
        swallow(saver, event == SAVER_PRESS, now);
    return 0;
}

static unsigned blank(struct saver *saver)
{
    enter(saver, SAVER_BLANK, NEVER);
    return SAVER_DO_BLANK;
}

static unsigned on_taken(struct saver *saver, nanoseconds now)
{
    saver->failures = 0;
    if (!saver->stays_dark)
        return start_burning(saver, now);
    /* The black picture has to reach the monitors, as at the end of a fade. */
    enter(saver, SAVER_FADING, now + FADE_TIMEOUT);
    return 0;
}

static unsigned while_on_screen(struct saver *saver, enum saver_event event, nanoseconds now)
{
    switch (event) {
    case SAVER_INPUT:
    case SAVER_PRESS:
        saver->swallow_limit = now + STUCK_KEY_TIMEOUT;
        swallow(saver, event == SAVER_PRESS, now);
        return SAVER_DO_GIVE_BACK;
    case SAVER_LOST:
        return step_aside(saver, now);
    case SAVER_FAILED:
        return fail(saver, now);
    case SAVER_TIMEOUT:
        if (is_burning(saver))
            return plan_burning(saver, now);
        return saver->state == SAVER_TAKING ? fail(saver, now) : blank(saver);
    case SAVER_DARK:
        return saver->state == SAVER_FADING ? blank(saver) : 0;
    case SAVER_TAKEN:
        return saver->state == SAVER_TAKING ? on_taken(saver, now) : 0;
    default:
        return 0;
    }
}

unsigned saver_update(struct saver *saver, enum saver_event event, nanoseconds now)
{
    if (event == SAVER_TIMEOUT && now < saver->deadline)
        return 0;
    if (event == SAVER_START)
        return light(saver, true, now);
    if (event == SAVER_SLEEP)
        return go_to_sleep(saver, now);
    if (saver->state == SAVER_WAITING)
        return while_waiting(saver, event, now);
    if (saver->state == SAVER_SWALLOWING)
        return while_swallowing(saver, event, now);
    return while_on_screen(saver, event, now);
}

unsigned saver_set_rules(struct saver *saver, struct saver_rules rules, nanoseconds now)
{
    struct saver_rules before = saver->rules;

    saver->rules = rules;
    if (!rules.is_closed)
        saver->hours_end = rules.closes_at;
    else if (!before.is_closed) /* If the clock has jumped past the end, it burns down from now. */
        saver->hours_end = earlier(saver->hours_end, now + rules.burn_down);

    if (has_screen(saver) && rules.is_inhibited && !before.is_inhibited)
        return step_aside(saver, now);
    /* A dark display stays ours, since some monitors disconnect while they are powered down. */
    if (is_burning(saver) && rules.lacks_monitor)
        return step_aside(saver, now);
    if (has_screen(saver) && !rules.is_closed && before.is_closed)
        return light(saver, false, now);
    if (is_burning(saver))
        return plan_burning(saver, now);
    if (saver->state == SAVER_WAITING && before.is_inhibited)
        start_waiting(saver, now);
    else if (saver->state == SAVER_WAITING)
        plan_waiting(saver);
    return 0;
}

static bool is_dark(const struct saver *saver)
{
    return saver->state == SAVER_BLANK ||
           (saver->stays_dark && (saver->state == SAVER_TAKING || saver->state == SAVER_FADING));
}

float saver_fire_level(const struct saver *saver, nanoseconds now)
{
    if (saver->state == SAVER_SINKING) {
        float progress =
            (float)(now - saver->sinks_from) / (float)(saver->deadline - saver->sinks_from);

        return clamp_float(1 - progress / SINKING_SHARE, 0, 1);
    }
    return (saver->rules.burn_down || saver->has_sunk) &&
                   (saver->state == SAVER_FADING || is_dark(saver))
               ? 0
               : 1;
}

enum saver_phase saver_phase(const struct saver *saver)
{
    /* Until the screen is ours, the user still sees what was there before. */
    if (!has_screen(saver) || (saver->state == SAVER_TAKING && !saver->had_screen))
        return PHASE_WAITING;
    return saver->state == SAVER_TAKING || is_dark(saver) ? PHASE_DARK : PHASE_BURNING;
}
