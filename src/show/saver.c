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

static void enter(struct saver *saver, enum saver_state state, nanoseconds now, nanoseconds wait)
{
    saver->state = state;
    saver->deadline = wait == NEVER ? NEVER : now + wait;
}

struct saver saver_init(nanoseconds idle, nanoseconds blank_after, nanoseconds now)
{
    struct saver saver = {.idle = idle, .blank_after = blank_after};

    enter(&saver, SAVER_WAITING, now, idle);
    return saver;
}

static bool is_input(enum saver_event event)
{
    return event == SAVER_INPUT || event == SAVER_PRESS;
}

static unsigned take(struct saver *saver, nanoseconds now)
{
    enter(saver, SAVER_TAKING, now, TAKE_TIMEOUT);
    return SAVER_DO_TAKE;
}

static unsigned fail(struct saver *saver, nanoseconds now)
{
    unsigned report = saver->failures ? 0 : SAVER_DO_COMPLAIN;

    enter(saver, SAVER_WAITING, now, FIRST_RETRY_DELAY << saver->failures);
    saver->failures = min_int(saver->failures + 1, RETRY_DOUBLINGS_MAX);
    return report | SAVER_DO_GIVE_BACK | SAVER_DO_UNGRAB;
}

static void swallow(struct saver *saver, bool held, nanoseconds now)
{
    saver->held = held;
    saver->state = SAVER_SWALLOWING;
    saver->deadline = earlier(held ? NEVER : now + DOUBLE_TAP_TIME, saver->swallow_limit);
}

static unsigned while_waiting(struct saver *saver, enum saver_event event, nanoseconds now)
{
    if (event == SAVER_TIMEOUT || event == SAVER_START)
        return take(saver, now);
    if (is_input(event))
        enter(saver, SAVER_WAITING, now, saver->idle);
    return 0;
}

static unsigned while_swallowing(struct saver *saver, enum saver_event event, nanoseconds now)
{
    if (event == SAVER_START)
        return take(saver, now);
    if (event == SAVER_TIMEOUT) {
        enter(saver, SAVER_WAITING, now, saver->idle);
        return SAVER_DO_UNGRAB;
    }
    /* Mere motion does not prolong the grab, or a moving mouse would never reach the kiosk. */
    if (event == SAVER_PRESS || (event == SAVER_ALL_UP && saver->held))
        swallow(saver, event == SAVER_PRESS, now);
    return 0;
}

static unsigned blank(struct saver *saver, nanoseconds now)
{
    enter(saver, SAVER_BLANK, now, NEVER);
    return SAVER_DO_BLANK;
}

static unsigned time_out_on_screen(struct saver *saver, nanoseconds now)
{
    if (saver->state == SAVER_TAKING)
        return fail(saver, now);
    if (saver->state == SAVER_FADING)
        return blank(saver, now);
    enter(saver, SAVER_FADING, now, FADE_TIMEOUT);
    return SAVER_DO_FADE_OUT;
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
        enter(saver, SAVER_WAITING, now, saver->idle);
        return SAVER_DO_GIVE_BACK | SAVER_DO_UNGRAB;
    case SAVER_FAILED:
        return fail(saver, now);
    case SAVER_TIMEOUT:
        return time_out_on_screen(saver, now);
    case SAVER_START:
        if (saver->state == SAVER_BURNING)
            enter(saver, SAVER_BURNING, now, saver->blank_after);
        return saver->state == SAVER_FADING || saver->state == SAVER_BLANK ? take(saver, now) : 0;
    case SAVER_DARK:
        return saver->state == SAVER_FADING ? blank(saver, now) : 0;
    case SAVER_TAKEN:
        if (saver->state == SAVER_TAKING) {
            enter(saver, SAVER_BURNING, now, saver->blank_after);
            saver->failures = 0;
        }
        return 0;
    case SAVER_ALL_UP:
        return 0;
    }
    return 0;
}

unsigned saver_update(struct saver *saver, enum saver_event event, nanoseconds now)
{
    if (event == SAVER_TIMEOUT && now < saver->deadline)
        return 0;
    if (saver->state == SAVER_WAITING)
        return while_waiting(saver, event, now);
    if (saver->state == SAVER_SWALLOWING)
        return while_swallowing(saver, event, now);
    return while_on_screen(saver, event, now);
}
