/* The display's front end. It passes all that can happen to the session, which decides on it. */
#include "app/modes/modes.h"

#include <unistd.h>

#include "app/modes/poll_loop.h"
#include "app/terminal_input.h"
#include "base/clock.h"
#include "system/hotplug.h"
#include "system/login_watch.h"
#include "system/signals.h"
#include "system/systemd.h"

/* In the poll set, the input devices and then the cards follow these fixed places. */
enum {
    POLL_HOTPLUG,
    POLL_LOGINS,
    POLL_VT,
    POLL_VT_TERMINAL,
    POLL_USER_TERMINAL,
    POLL_LOGIND,
    POLL_CEC,
    POLL_DEVICES = POLL_CEC + CEC_ADAPTERS_MAX,
};
static_assert(POLL_DEVICES + DEVICES_MAX + DISPLAY_DEVICES_MAX <= FRONT_END_FDS_MAX,
              "raise FRONT_END_FDS_MAX");

struct display_run {
    struct session session;
    struct hotplug hotplug;
    struct login_watch logins;
    struct terminal_input vt_terminal;
    struct terminal_input user_terminal; /* It is used only if it is not our VT. */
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
    const struct options *options = session->app->options;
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

static bool set_up(struct display_run *run)
{
    struct session *session = &run->session;
    const struct options *options = session->app->options;
    struct borrowed *borrowed = session->takeover.borrowed;

    run->vt_terminal = (struct terminal_input){.terminal = &borrowed->vt_terminal,
                                               .listener = session_listener(session, true)};
    run->user_terminal = (struct terminal_input){.terminal = &borrowed->user_terminal,
                                                 .listener = session_listener(session, false)};
    hotplug_init(&run->hotplug);
    if (options->watch || options->saver)
        login_watch_open(&run->logins);
    devices_scan(&session->devices, session->now);
    return options->watch ? check_can_watch(&session->devices) : check_user_can_quit(session);
}

static nanoseconds update(void *context)
{
    struct display_run *run = context;
    struct session *session = &run->session;

    session->now = clock_now();
    session_update(session);
    session->now = clock_now();

    nanoseconds deadline = session_show_frame(session);
    deadline = earlier(deadline, vt_deadline(&session->takeover.borrowed->vt));
    deadline = earlier(deadline, terminal_input_deadline(&run->vt_terminal));
    return earlier(deadline, terminal_input_deadline(&run->user_terminal));
}

static int poll_fds(void *context, struct pollfd fds[FRONT_END_FDS_MAX])
{
    const struct display_run *run = context;
    const struct session *session = &run->session;
    int count = POLL_DEVICES;

    fds[POLL_HOTPLUG] = (struct pollfd){run->hotplug.fd, POLLIN, 0};
    fds[POLL_LOGINS] = (struct pollfd){login_watch_fd(&run->logins), POLLIN, 0};
    fds[POLL_VT] = (struct pollfd){session->takeover.borrowed->vt.active_fd, POLLPRI, 0};
    fds[POLL_VT_TERMINAL] = (struct pollfd){terminal_input_fd(&run->vt_terminal), POLLIN, 0};
    fds[POLL_USER_TERMINAL] = (struct pollfd){terminal_input_fd(&run->user_terminal), POLLIN, 0};
    fds[POLL_LOGIND] = logind_poll_fd(&session->policy.logind);
    cec_poll_fds(&session->cec, fds + POLL_CEC);
    for (int i = 0; i < session->devices.count; i++)
        fds[count++] = (struct pollfd){session->devices.all[i].fd, POLLIN, 0};
    return count + display_poll_fds(&session->takeover.display, fds + count);
}

static void dispatch_cec(struct session *session, const struct pollfd fds[CEC_ADAPTERS_MAX])
{
    struct input_listener listener = session_listener(session, true);

    if (!session->takeover.on_screen)
        listener.on_action = NULL;
    cec_dispatch(&session->cec, fds, &listener, session->now);
}

static void dispatch_signal(struct display_run *run, int number)
{
    if (number == SIGCHLD) {
        guardian_revive(&run->session.takeover.guardian);
    } else if (number == SIGCONT) {
        terminal_resume(run->vt_terminal.terminal);
        terminal_resume(run->user_terminal.terminal);
    } else {
        session_signal(&run->session, number);
    }
}

/*
 * A kiosk that is starting must find its VT active already. libseat 0.7 asks for the VT, checks
 * once at the next instant whether it has it, and never notices a later switch; and a switch away
 * from us is always late, since it waits for our answer. Later versions do not ask at all.
 */
static void dispatch_logins(struct display_run *run)
{
    if (login_watch_any_new(&run->logins, takeover_home(&run->session.takeover)))
        session_wake(&run->session);
}

static void dispatch_hotplug(struct display_run *run)
{
    struct hotplug_changes changes = hotplug_read(&run->hotplug);

    if (changes.displays)
        session_hotplug(&run->session);
    if (changes.inputs) {
        devices_scan(&run->session.devices, clock_now());
        cec_hotplug(&run->session.cec);
    }
}

static void dispatch(void *context, const struct pollfd *fds, int count, int signal_number)
{
    struct display_run *run = context;
    struct session *session = &run->session;
    int first_card = POLL_DEVICES + session->devices.count;
    nanoseconds now = session->now = clock_now();

    if (fds[POLL_LOGIND].revents)
        logind_update(&session->policy.logind, now);
    /*
     * The cards come first, since handling input or a signal may close one. Hotplug comes last,
     * since it may reuse the number of a descriptor that was closed.
     */
    for (int i = count - 1; i >= POLL_DEVICES; i--) {
        if (fds[i].revents && i >= first_card)
            display_dispatch(&session->takeover.display, fds[i].fd);
        else if (fds[i].revents)
            devices_dispatch(&session->devices, fds[i].fd, now);
    }
    dispatch_cec(session, fds + POLL_CEC);
    terminal_input_update(&run->vt_terminal, fds[POLL_VT_TERMINAL].revents, now);
    terminal_input_update(&run->user_terminal, fds[POLL_USER_TERMINAL].revents, now);
    if (signal_number)
        dispatch_signal(run, signal_number);
    if (fds[POLL_LOGINS].revents)
        dispatch_logins(run);
    if (fds[POLL_VT].revents || now >= vt_deadline(&session->takeover.borrowed->vt))
        takeover_follow_vt(&session->takeover, now);
    if (fds[POLL_HOTPLUG].revents)
        dispatch_hotplug(run);
}

enum exit_code run_display(struct playback *playback)
{
    struct display_run run = {0};
    struct front_end front_end = {&run,    &run.session.finished, &run.session, update, poll_fds,
                                  dispatch};

    playback_skip(playback);

    int signal_fd = signals_open();
    if (signal_fd < 0)
        return EXIT_FAILED;
    if (session_init(&run.session, playback, clock_now()) && set_up(&run)) {
        run.session.now = clock_now();
        session_start(&run.session);
        poll_loop_run(playback, &front_end, signal_fd);
    }
    session_finish(&run.session);
    hotplug_finish(&run.hotplug);
    login_watch_close(&run.logins);
    close(signal_fd);
    return run.session.exit_code;
}
