#include "app/session.h"

#include <errno.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "system/signals.h"
#include "system/systemd.h"

static bool is_screensaver(const struct burner *burner)
{
    return burner->options->saver || burner->options->watch;
}

static void finish(struct burner *burner, enum exit_code code)
{
    if (!burner->finished)
        burner->exit_code = code;
    burner->finished = true;
}

static void complain(struct burner *burner)
{
    const char *cause = burner->screen.arrived ? burner->screen.display.trouble
                                               : "the program on the active VT does not let go";

    log_error("cannot take the screen: %s%s", burner->obstacle ? burner->obstacle : cause,
              burner->options->watch ? "; will try again" : "");
    if (!burner->options->watch)
        finish(burner, EXIT_FAILED);
}

static void take_screen(struct burner *burner)
{
    bool fades_in = is_screensaver(burner) || burner->screen.wanted;

    burner->obstacle = screen_take(&burner->screen) ? NULL : strerror(errno);
    if (fades_in)
        show_fade_in(burner->player->show);
    player_resume(burner->player);
}

static void tell_saver(struct burner *burner, enum saver_event event)
{
    unsigned commands = saver_update(&burner->saver, event, clock_now());

    if (commands & SAVER_DO_COMPLAIN)
        complain(burner);
    if (commands & SAVER_DO_GIVE_BACK)
        screen_give_back(&burner->screen);
    if ((commands & SAVER_DO_UNGRAB) && !burner->options->watch)
        finish(burner, EXIT_DONE);
    if (commands & SAVER_DO_TAKE)
        take_screen(burner);
    if (commands & SAVER_DO_FADE_OUT) {
        show_fade_out(burner->player->show);
        player_resume(burner->player);
    }
    if (commands & SAVER_DO_BLANK)
        display_go_dark(&burner->screen.display, burner->options->blank == BLANK_OFF);
}

static void notice_activity(void *context, enum activity activity)
{
    struct burner *burner = context;
    bool held = devices_are_held(&burner->devices);

    if (activity == ACTIVITY_RELEASE) {
        if (!held)
            tell_saver(burner, SAVER_ALL_UP);
    } else if (is_screensaver(burner)) {
        tell_saver(burner, held ? SAVER_PRESS : SAVER_INPUT);
    } else if (burner->screen.arrived) {
        tell_saver(burner, SAVER_START); /* puts off, or ends, --blank-after */
    }
}

static void switch_vt(struct burner *burner, int number)
{
    if (!vt_request_switch(&burner->screen.borrowed->vt, number) &&
        !devices_replay_vt_switch(&burner->devices, number))
        log_verbose("no rights to switch VTs");
}

static void act(void *context, struct action action)
{
    struct burner *burner = context;

    if (action.kind == ACTION_QUIT)
        finish(burner, EXIT_DONE);
    else if (action.kind == ACTION_SWITCH_VT)
        switch_vt(burner, action.number);
    else
        player_act(burner->player, action, display_main_scaler(&burner->screen.display));
}

static void act_in_public(void *context, struct action action)
{
    const struct burner *burner = context;

    if (!burner->options->lock || (action.kind != ACTION_QUIT && action.kind != ACTION_SWITCH_VT))
        act(context, action);
}

struct listener burner_listener(struct burner *burner, bool is_public)
{
    struct listener listener = {.notice = notice_activity, .context = burner};

    if (!is_screensaver(burner))
        listener.act = is_public ? act_in_public : act;
    return listener;
}

void burner_start(struct burner *burner)
{
    burner->saver = saver_init(burner->options->idle, burner->options->blank_after, clock_now());
    /* A service has nobody to tell, and what it lacks at boot may yet appear. */
    burner->has_started = burner->options->watch || service_is_managed();
    if (!burner->options->watch)
        tell_saver(burner, SAVER_START);
}

void burner_signal(struct burner *burner, int number)
{
    if (signal_is_quit(number))
        finish(burner, EXIT_DONE);
    else if (number == SIGNAL_VT_RELEASE)
        screen_step_aside(&burner->screen);
    else if (number == SIGUSR1 && burner->options->watch)
        tell_saver(burner, SAVER_START);
    else if (number == SIGUSR2)
        notice_activity(burner, ACTIVITY_MOTION);
}

static void judge_display(struct burner *burner)
{
    const struct display *display = &burner->screen.display;
    bool is_mistake = display->wish_unmet || display->state == DISPLAY_DENIED;
    bool has_card = display->state >= DISPLAY_NO_MONITOR;

    if ((is_mistake && !burner->has_started) ||
        (display->state == DISPLAY_BROKEN && !burner->options->watch)) {
        log_error("%s", display->trouble);
        finish(burner, display->wish_unmet ? EXIT_BAD_INPUT : EXIT_FAILED);
        return;
    }
    burner->has_started = true;
    if (display->state == DISPLAY_BROKEN) {
        tell_saver(burner, SAVER_FAILED);
        return;
    }
    /* A screensaver must not hide the kiosk while it waits for a card. */
    if (!has_card && is_screensaver(burner))
        return;
    if (display->trouble[0] && strcmp(display->trouble, burner->last_trouble) != 0) {
        log_notice("%s%s", display->state == DISPLAY_READY ? "" : "waiting: ", display->trouble);
        memcpy(burner->last_trouble, display->trouble, sizeof burner->last_trouble);
    }
    tell_saver(burner, SAVER_TAKEN);
}

static void update_screen(struct burner *burner)
{
    struct screen *screen = &burner->screen;

    if (burner->obstacle)
        tell_saver(burner, SAVER_FAILED);
    if (burner->was_arrived && !screen->arrived && screen->wanted && is_screensaver(burner))
        tell_saver(burner, SAVER_LOST);
    if (!burner->was_arrived && screen->arrived)
        tell_saver(burner, SAVER_START);
    screen_update(screen, clock_now());
    if (screen->arrived && !burner->finished)
        judge_display(burner);
    burner->was_arrived = screen->arrived;

    const struct scaler *scaler = display_main_scaler(&screen->display);
    if (scaler)
        burner->player->pixel_aspect = scaler_pixel_aspect(scaler);
    if (scaler && !burner->was_ready)
        player_resume(burner->player);
    burner->was_ready = scaler != NULL;
}

static void show_frame(struct burner *burner)
{
    struct player *player = burner->player;
    struct display *display = &burner->screen.display;

    if (display_wants_picture(display, clock_now())) {
        const struct picture *fresh = player_advance(player);
        burner->picture = fresh ? fresh : burner->picture;

        /* Even without a fresh one: a slower monitor may only now be ready for the last. */
        int64_t serial = player->stats.frames + (fresh != NULL);
        size_t bytes =
            burner->picture ? display_present(display, burner->picture, serial, clock_now()) : 0;
        if (fresh)
            player_shown(player, bytes);
    }
    if (player_deadline(player) == NEVER && display_is_showing(display, player->stats.frames))
        tell_saver(burner, SAVER_DARK);
    if (player_is_done(player))
        finish(burner, EXIT_DONE);
}

static nanoseconds update_grabs(struct burner *burner)
{
    bool wanted =
        is_screensaver(burner) ? burner->saver.state != SAVER_WAITING : burner->screen.arrived;

    if (wanted)
        return devices_grab(&burner->devices, clock_now());
    devices_ungrab(&burner->devices);
    return NEVER;
}

nanoseconds burner_update(struct burner *burner)
{
    const struct display *display = &burner->screen.display;

    tell_saver(burner, SAVER_TIMEOUT);
    update_grabs(burner); /* before the slow work on the cards */
    update_screen(burner);
    if (!burner->finished)
        show_frame(burner);

    nanoseconds deadline = earlier(update_grabs(burner), display_deadline(display));
    if (display_wants_picture(display, clock_now()))
        deadline = earlier(deadline, player_deadline(burner->player));
    return earlier(deadline, burner->saver.deadline);
}
