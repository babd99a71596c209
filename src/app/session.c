#include "app/session.h"

#include <errno.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "system/signals.h"
#include "system/systemd.h"

static bool is_screensaver(const struct session *session)
{
    return session->options->saver || session->options->watch;
}

static void finish(struct session *session, enum exit_code code)
{
    if (!session->finished)
        session->exit_code = code;
    session->finished = true;
}

static void complain(struct session *session)
{
    const char *cause = session->screen.arrived ? session->screen.display.problem
                                                : "the program on the active VT does not let go";

    log_error("cannot take the screen: %s%s", session->obstacle ? session->obstacle : cause,
              session->options->watch ? "; will try again" : "");
    if (!session->options->watch)
        finish(session, EXIT_FAILED);
}

static void take_screen(struct session *session)
{
    bool fades_in = is_screensaver(session) || session->screen.wanted;

    session->obstacle = takeover_begin(&session->screen) ? NULL : strerror(errno);
    if (fades_in)
        show_fade_in(session->playback->show);
    playback_resume(session->playback);
}

static void tell_saver(struct session *session, enum saver_event event)
{
    unsigned commands = saver_update(&session->saver, event, clock_now());

    if (commands & SAVER_DO_COMPLAIN)
        complain(session);
    if (commands & SAVER_DO_GIVE_BACK)
        takeover_end(&session->screen);
    if ((commands & SAVER_DO_UNGRAB) && !session->options->watch)
        finish(session, EXIT_DONE);
    if (commands & SAVER_DO_TAKE)
        take_screen(session);
    if (commands & SAVER_DO_FADE_OUT) {
        show_fade_out(session->playback->show);
        playback_resume(session->playback);
    }
    if (commands & SAVER_DO_BLANK)
        display_blank(&session->screen.display, session->options->blank == BLANK_OFF);
}

static void notice_activity(void *context, enum activity activity)
{
    struct session *session = context;
    bool held = devices_any_pressed(&session->devices);

    if (activity == ACTIVITY_RELEASE) {
        if (!held)
            tell_saver(session, SAVER_ALL_UP);
    } else if (is_screensaver(session)) {
        tell_saver(session, held ? SAVER_PRESS : SAVER_INPUT);
    } else if (session->screen.arrived) {
        tell_saver(session, SAVER_START); /* puts off, or ends, --blank-after */
    }
}

static void switch_vt(struct session *session, int number)
{
    if (!vt_request_switch(&session->screen.borrowed->vt, number) &&
        !devices_replay_vt_switch(&session->devices, number))
        log_verbose("no rights to switch VTs");
}

static void act(void *context, struct action action)
{
    struct session *session = context;

    if (action.kind == ACTION_QUIT)
        finish(session, EXIT_DONE);
    else if (action.kind == ACTION_SWITCH_VT)
        switch_vt(session, action.number);
    else
        playback_act(session->playback, action, display_main_scaler(&session->screen.display));
}

static void act_in_public(void *context, struct action action)
{
    const struct session *session = context;

    if (!session->options->lock || (action.kind != ACTION_QUIT && action.kind != ACTION_SWITCH_VT))
        act(context, action);
}

struct input_listener session_listener(struct session *session, bool is_public)
{
    struct input_listener listener = {.on_activity = notice_activity, .context = session};

    if (!is_screensaver(session))
        listener.on_action = is_public ? act_in_public : act;
    return listener;
}

void session_start(struct session *session)
{
    session->saver = saver_init(session->options->idle, session->options->blank_after, clock_now());
    /* A service has nobody to tell, and what it lacks at boot may yet appear. */
    session->has_started = session->options->watch || service_is_managed();
    if (!session->options->watch)
        tell_saver(session, SAVER_START);
}

void session_signal(struct session *session, int number)
{
    if (signal_is_quit(number))
        finish(session, EXIT_DONE);
    else if (number == SIGNAL_VT_RELEASE)
        takeover_release_vt(&session->screen);
    else if (number == SIGUSR1 && session->options->watch)
        tell_saver(session, SAVER_START);
    else if (number == SIGUSR2)
        notice_activity(session, ACTIVITY_MOTION);
}

static void judge_display(struct session *session)
{
    const struct display *display = &session->screen.display;
    bool is_mistake = display->request_unmet || display->state == DISPLAY_DENIED;
    bool has_card = display->state >= DISPLAY_NO_MONITOR;

    if ((is_mistake && !session->has_started) ||
        (display->state == DISPLAY_BROKEN && !session->options->watch)) {
        log_error("%s", display->problem);
        finish(session, display->request_unmet ? EXIT_BAD_INPUT : EXIT_FAILED);
        return;
    }
    session->has_started = true;
    if (display->state == DISPLAY_BROKEN) {
        tell_saver(session, SAVER_FAILED);
        return;
    }
    /* A screensaver must not hide the kiosk while it waits for a card. */
    if (!has_card && is_screensaver(session))
        return;
    if (display->problem[0] && strcmp(display->problem, session->last_trouble) != 0) {
        log_notice("%s%s", display->state == DISPLAY_READY ? "" : "waiting: ", display->problem);
        memcpy(session->last_trouble, display->problem, sizeof session->last_trouble);
    }
    tell_saver(session, SAVER_TAKEN);
}

static void update_screen(struct session *session)
{
    struct takeover *screen = &session->screen;

    if (session->obstacle)
        tell_saver(session, SAVER_FAILED);
    if (session->was_arrived && !screen->arrived && screen->wanted && is_screensaver(session))
        tell_saver(session, SAVER_LOST);
    if (!session->was_arrived && screen->arrived)
        tell_saver(session, SAVER_START);
    takeover_update(screen, clock_now());
    if (screen->arrived && !session->finished)
        judge_display(session);
    session->was_arrived = screen->arrived;

    const struct scaler *scaler = display_main_scaler(&screen->display);
    if (scaler)
        session->playback->pixel_aspect = scaler_pixel_aspect(scaler);
    if (scaler && !session->was_ready)
        playback_resume(session->playback);
    session->was_ready = scaler != NULL;
}

static void show_frame(struct session *session)
{
    struct playback *playback = session->playback;
    struct display *display = &session->screen.display;

    if (display_wants_picture(display, clock_now())) {
        const struct picture *fresh = playback_advance(playback);
        session->picture = fresh ? fresh : session->picture;

        /* Even without a fresh one: a slower monitor may only now be ready for the last. */
        int64_t serial = playback->stats.frames + (fresh != NULL);
        size_t bytes =
            session->picture ? display_present(display, session->picture, serial, clock_now()) : 0;
        if (fresh)
            playback_shown(playback, bytes);
    }
    if (playback_deadline(playback) == NEVER && display_is_showing(display, playback->stats.frames))
        tell_saver(session, SAVER_DARK);
    if (playback_is_done(playback))
        finish(session, EXIT_DONE);
}

static nanoseconds update_grabs(struct session *session)
{
    bool wanted =
        is_screensaver(session) ? session->saver.state != SAVER_WAITING : session->screen.arrived;

    if (wanted)
        return devices_grab(&session->devices, clock_now());
    devices_ungrab(&session->devices);
    return NEVER;
}

nanoseconds session_update(struct session *session)
{
    const struct display *display = &session->screen.display;

    tell_saver(session, SAVER_TIMEOUT);
    update_grabs(session); /* before the slow work on the cards */
    update_screen(session);
    if (!session->finished)
        show_frame(session);

    nanoseconds deadline = earlier(update_grabs(session), display_deadline(display));
    if (display_wants_picture(display, clock_now()))
        deadline = earlier(deadline, playback_deadline(session->playback));
    return earlier(deadline, session->saver.deadline);
}
