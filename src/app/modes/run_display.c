/* The poll loop of a session: it waits for all that can happen, and session.c decides on it. */
#include "app/modes/run_display.h"

#include <string.h>
#include <unistd.h>

#include "app/cec_setup.h"
#include "app/control/controller.h"
#include "app/session.h"
#include "app/terminal_input.h"
#include "base/clock.h"
#include "base/log.h"
#include "input/cec.h"
#include "system/hotplug.h"
#include "system/login_watch.h"
#include "system/signals.h"
#include "system/systemd.h"

/* These are places in the poll set. The input devices and then the cards follow the fixed ones. */
enum {
    POLL_SIGNALS,
    POLL_HOTPLUG,
    POLL_LOGINS,
    POLL_VT,
    POLL_VT_TERMINAL,
    POLL_USER_TERMINAL,
    POLL_CONTROL,
    POLL_CONDITIONS,
    POLL_CEC = POLL_CONDITIONS + CONDITIONS_FD_COUNT,
    POLL_DEVICES = POLL_CEC + CEC_ADAPTERS_MAX,
};

struct loop {
    struct session session;
    struct controller controller;
    struct cec cec;
    struct hotplug hotplug;
    struct login_watch logins;
    struct systemd systemd;
    struct terminal_input vt_terminal;
    struct terminal_input user_terminal; /* It is used only if it is not our VT. */
    int signal_fd;
};

static bool check_can_watch(const struct devices *devices)
{
    /* A service may get its permissions later, when udev has caught up. */
    if (!devices->count && devices->denied && !systemd_is_supervising())
        return log_error("no permission for input devices: join the group input and log in again");
    return true;
}

/* Refuses to start a fire that the user could not end. */
static bool check_user_can_quit(struct session *session)
{
    const struct options *options = session->options;
    const struct devices *devices = &session->devices;
    struct borrowed *borrowed = session->takeover.borrowed;

    if (borrowed->user_terminal.is_raw ||
        (borrowed->vt.is_own && terminal_make_raw(&borrowed->vt_terminal))) {
        if (devices->denied && borrowed->vt.fd < 0)
            log_notice("keys at the screen go to the console under the fire; join the group input");
        return true;
    }
    if (devices_can_quit(devices, options->saver))
        return true;
    if (options->lock || options->frames != AUTOMATIC || systemd_is_supervising())
        return true;
    return log_error(
        "there would be no way to quit: %s, run from a terminal (ssh -t), or use --lock",
        devices->denied ? "join the group input" : "plug in a keyboard");
}

static bool set_up(struct loop *loop)
{
    struct session *session = &loop->session;

    loop->signal_fd = signals_open();
    if (loop->signal_fd < 0 ||
        !takeover_init(&session->takeover, session->options, &session->playback->soundtrack))
        return false;

    struct borrowed *borrowed = session->takeover.borrowed;
    loop->vt_terminal = (struct terminal_input){.terminal = &borrowed->vt_terminal,
                                                .listener = session_listener(session, true)};
    loop->user_terminal = (struct terminal_input){.terminal = &borrowed->user_terminal,
                                                  .listener = session_listener(session, false)};
    session->devices.listener = session_listener(session, true);
    session_set_time(session, clock_now());
    if (!conditions_init(&session->conditions, session->options, session->now))
        return false;
    hotplug_init(&loop->hotplug);
    if (session->options->watch || session->options->saver)
        login_watch_open(&loop->logins);
    devices_scan(&session->devices, session->now);
    if (session->options->watch)
        return check_can_watch(&session->devices);
    return check_user_can_quit(session);
}

static void tear_down(struct loop *loop)
{
    controller_finish(&loop->controller);
    takeover_finish(&loop->session.takeover);
    devices_finish(&loop->session.devices);
    conditions_finish(&loop->session.conditions);
    cec_finish(&loop->cec);
    hotplug_finish(&loop->hotplug);
    login_watch_close(&loop->logins);
    if (loop->signal_fd >= 0)
        close(loop->signal_fd);
}

static void dispatch_hotplug(struct loop *loop)
{
    struct hotplug_changes changes = hotplug_read(&loop->hotplug);

    if (changes.displays)
        display_hotplug(&loop->session.takeover.display);
    if (changes.inputs) {
        devices_scan(&loop->session.devices, clock_now());
        cec_hotplug(&loop->cec);
    }
}

static void dispatch_cec(struct loop *loop, const struct pollfd fds[CEC_ADAPTERS_MAX])
{
    struct input_listener listener = session_listener(&loop->session, true);

    if (!loop->session.takeover.on_screen)
        listener.on_action = NULL;
    cec_dispatch(&loop->cec, fds, &listener, loop->session.now);
}

static enum screen_use screen_use(const struct session *session)
{
    const char *state = session_state_name(session);

    if (!session->takeover.on_screen || strcmp(state, "waiting") == 0)
        return SCREEN_NOT_OURS;
    return strcmp(state, "dark") == 0 ? SCREEN_DARK : SCREEN_BURNING;
}

static nanoseconds update_cec(struct loop *loop)
{
    const struct session *session = &loop->session;
    struct cec_setup setup = cec_setup_from_options(session->options, &session->takeover.display);

    return cec_update(&loop->cec, &setup, screen_use(session), session->now);
}

static void dispatch_signal(struct loop *loop)
{
    int number = signals_read(loop->signal_fd);

    if (number == SIGCHLD) {
        guardian_revive(&loop->session.takeover.guardian);
    } else if (number == SIGCONT) {
        terminal_resume(loop->vt_terminal.terminal);
        terminal_resume(loop->user_terminal.terminal);
    } else {
        session_signal(&loop->session, number);
    }
}

/*
 * A kiosk that is starting must find its VT active already. libseat 0.7 asks for the VT, checks
 * once at the next instant whether it has it, and never notices a later switch; and a switch away
 * from us is always late, since it waits for our answer. Later versions do not ask at all.
 */
static void dispatch_logins(struct loop *loop)
{
    if (login_watch_any_new(&loop->logins, takeover_home(&loop->session.takeover)))
        session_wake(&loop->session);
}

static void wait_and_dispatch(struct loop *loop, nanoseconds deadline)
{
    struct session *session = &loop->session;
    struct display *display = &session->takeover.display;
    const struct vt *vt = &session->takeover.borrowed->vt;
    struct pollfd fds[POLL_DEVICES + DEVICES_MAX + DISPLAY_DEVICES_MAX] = {
        [POLL_SIGNALS] = {loop->signal_fd, POLLIN, 0},
        [POLL_HOTPLUG] = {hotplug_fd(&loop->hotplug), POLLIN, 0},
        [POLL_LOGINS] = {login_watch_fd(&loop->logins), POLLIN, 0},
        [POLL_VT] = {vt->active_fd, POLLPRI, 0},
        [POLL_VT_TERMINAL] = {terminal_input_fd(&loop->vt_terminal), POLLIN, 0},
        [POLL_USER_TERMINAL] = {terminal_input_fd(&loop->user_terminal), POLLIN, 0},
        [POLL_CONTROL] = {controller_fd(&loop->controller), POLLIN, 0},
    };
    int count = POLL_DEVICES;

    conditions_poll_fds(&session->conditions, fds + POLL_CONDITIONS);
    for (int i = 0; i < session->devices.count; i++)
        fds[count++] = (struct pollfd){session->devices.all[i].fd, POLLIN, 0};
    int first_card = count;
    count += display_poll_fds(display, fds + first_card);
    cec_poll_fds(&loop->cec, fds + POLL_CEC);
    poll_until(fds, count, earlier(deadline, vt_deadline(vt)));

    nanoseconds now = clock_now();
    session_set_time(session, now);
    conditions_dispatch(&session->conditions, fds + POLL_CONDITIONS, now);

    /*
     * The cards come first, since handling input or a signal may close one. Hotplug comes last,
     * since it may reuse the number of a descriptor that was closed.
     */
    for (int i = count - 1; i >= POLL_DEVICES; i--) {
        if (fds[i].revents && i >= first_card)
            display_dispatch(display, fds[i].fd);
        else if (fds[i].revents)
            devices_dispatch(&session->devices, fds[i].fd, now);
    }
    dispatch_cec(loop, fds + POLL_CEC);
    terminal_input_update(&loop->vt_terminal, fds[POLL_VT_TERMINAL].revents, now);
    terminal_input_update(&loop->user_terminal, fds[POLL_USER_TERMINAL].revents, now);
    if (fds[POLL_SIGNALS].revents)
        dispatch_signal(loop);
    if (fds[POLL_LOGINS].revents)
        dispatch_logins(loop);
    if (fds[POLL_VT].revents || now >= vt_deadline(vt))
        takeover_follow_vt(&session->takeover, now);
    if (fds[POLL_HOTPLUG].revents)
        dispatch_hotplug(loop);
    if (!session->finished)
        controller_serve(&loop->controller, fds[POLL_CONTROL].revents, now);
}

/* The fire is heard only while a monitor shows it. Returns when to call again at the latest. */
static nanoseconds play_sound(struct session *session)
{
    const char *connector = display_main_name(&session->takeover.display);

    if (connector)
        return playback_play_sound(session->playback, connector);
    soundtrack_stop(&session->playback->soundtrack);
    return NEVER;
}

static void run(struct loop *loop)
{
    struct session *session = &loop->session;

    systemd_announce_ready(&loop->systemd, clock_now());
    session_set_time(session, clock_now());
    session_start(session);
    while (!session->finished) {
        session_set_time(session, clock_now());
        session_update(session);
        session_set_time(session, clock_now());
        nanoseconds deadline = session_show_frame(session);
        deadline = earlier(deadline, play_sound(session));

        /* Closing a device is slow, so it must not delay the first frame. */
        if (session->saver.state != SAVER_TAKING)
            devices_close_unused(&session->devices);
        deadline = earlier(deadline, update_cec(loop));
        controller_report(&loop->controller);
        deadline = earlier(deadline, controller_deadline(&loop->controller));
        systemd_feed_watchdog(&loop->systemd, clock_now());
        deadline = earlier(deadline, loop->systemd.deadline);
        deadline = earlier(deadline, terminal_input_deadline(&loop->vt_terminal));
        deadline = earlier(deadline, terminal_input_deadline(&loop->user_terminal));
        if (!session->finished)
            wait_and_dispatch(loop, deadline);
    }
}

enum exit_code run_display(struct playback *playback, struct settings *settings)
{
    struct loop loop = {
        .session = {.options = playback->options, .playback = playback, .exit_code = EXIT_FAILED},
    };

    playback_skip(playback);
    if (set_up(&loop)) {
        struct running_fire fire = {
            .settings = settings, .playback = playback, .session = &loop.session};

        controller_init(&loop.controller, fire, clock_now());
        run(&loop);
    }
    tear_down(&loop);
    return loop.session.exit_code;
}
