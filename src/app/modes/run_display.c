/* One thread and one poll, over everything that can happen. burner.c decides what follows. */
#include "app/modes/run_display.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "app/session.h"
#include "app/terminal_input.h"
#include "base/clock.h"
#include "base/log.h"
#include "system/hotplug.h"
#include "system/signals.h"
#include "system/systemd.h"

enum { AT_SIGNALS, AT_HOTPLUG, AT_VT, AT_LOCAL, AT_REMOTE, AT_DEVICES };

struct console {
    struct session session;
    struct hotplug hotplug;
    struct service service;
    struct terminal_input local, remote;
    int signal_fd, claim_fd;
};

/* An abstract socket needs no folder that root and a service can both write, and no cleaning up. */
static bool claim_watch(struct console *console)
{
    struct sockaddr_un address = {AF_UNIX, "\0kmsfire-watch"};

    console->claim_fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (console->claim_fd >= 0 &&
        bind(console->claim_fd, (struct sockaddr *)&address, sizeof address) == 0)
        return true;
    return log_error("cannot watch: %s", errno == EADDRINUSE
                                             ? "another kmsfire --watch is running; stop it first"
                                             : strerror(errno));
}

static bool check_way_out(struct console *console)
{
    const struct options *options = console->session.options;
    const struct devices *devices = &console->session.devices;
    struct borrowed *borrowed = console->session.screen.borrowed;

    if (options->watch)
        return devices->count || !devices->denied || service_is_managed() ||
               log_error("no permission for input devices: join the group input and log in again");

    bool has_terminal =
        borrowed->remote.is_raw || (borrowed->vt.is_own && terminal_make_raw(&borrowed->local));
    bool has_device = devices_can_quit(devices, options->saver);
    if (has_terminal && devices->denied && borrowed->vt.fd < 0)
        log_notice("keys at the screen go to the console under the fire; join the group input");
    return has_terminal || has_device || options->lock || options->frames != AUTOMATIC ||
           service_is_managed() ||
           log_error(
               "there would be no way to quit: %s, run from a terminal (ssh -t), or say --lock",
               devices->denied ? "join the group input" : "plug in a keyboard");
}

static bool set_up(struct console *console)
{
    struct session *session = &console->session;

    console->signal_fd = signals_open();
    if (console->signal_fd < 0 || !takeover_init(&session->screen, session->options) ||
        (session->options->watch && !claim_watch(console)))
        return false;

    struct borrowed *borrowed = session->screen.borrowed;
    console->local =
        (struct terminal_input){&borrowed->local, .listener = session_listener(session, true)};
    console->remote =
        (struct terminal_input){&borrowed->remote, .listener = session_listener(session, false)};
    session->devices.listener = session_listener(session, true);
    hotplug_init(&console->hotplug);
    devices_scan(&session->devices, clock_now());
    return check_way_out(console);
}

static void tear_down(struct console *console)
{
    takeover_finish(&console->session.screen);
    devices_finish(&console->session.devices);
    hotplug_finish(&console->hotplug);
    if (console->signal_fd >= 0)
        close(console->signal_fd);
    if (console->claim_fd >= 0)
        close(console->claim_fd);
}

static void dispatch_hotplug(struct console *console)
{
    struct hotplug_news news = hotplug_read(&console->hotplug);

    if (news.displays)
        display_hotplug(&console->session.screen.display);
    if (news.inputs)
        devices_scan(&console->session.devices, clock_now());
}

static void wait_and_dispatch(struct console *console, nanoseconds deadline)
{
    struct session *session = &console->session;
    struct display *display = &session->screen.display;
    const struct vt *vt = &session->screen.borrowed->vt;
    struct pollfd fds[AT_DEVICES + DEVICES_MAX + CARDS_MAX] = {
        [AT_SIGNALS] = {console->signal_fd, POLLIN, 0},
        [AT_HOTPLUG] = {hotplug_fd(&console->hotplug), POLLIN, 0},
        [AT_VT] = {vt->active_fd, POLLPRI, 0},
        [AT_LOCAL] = {terminal_input_fd(&console->local), POLLIN, 0},
        [AT_REMOTE] = {terminal_input_fd(&console->remote), POLLIN, 0},
    };
    int count = AT_DEVICES;

    for (int i = 0; i < session->devices.count; i++)
        fds[count++] = (struct pollfd){session->devices.all[i].fd, POLLIN, 0};
    int at_cards = count;
    count += display_poll_fds(display, fds + at_cards);
    poll_until(fds, count, earlier(deadline, vt_deadline(vt)));

    /* Cards first and hotplug last: what comes between may close a card, and hotplug reuses fds. */
    nanoseconds now = clock_now();
    for (int i = count - 1; i >= AT_DEVICES; i--) {
        if (fds[i].revents && i >= at_cards)
            display_dispatch(fds[i].fd);
        else if (fds[i].revents)
            devices_dispatch(&session->devices, fds[i].fd, now);
    }
    terminal_input_update(&console->local, fds[AT_LOCAL].revents, now);
    terminal_input_update(&console->remote, fds[AT_REMOTE].revents, now);
    if (fds[AT_SIGNALS].revents)
        session_signal(session, signals_read(console->signal_fd));
    if (fds[AT_VT].revents || now >= vt_deadline(vt))
        takeover_follow_vt(&session->screen);
    if (fds[AT_HOTPLUG].revents)
        dispatch_hotplug(console);
}

static void run(struct console *console)
{
    struct session *session = &console->session;

    service_announce_ready(&console->service, clock_now());
    session_start(session);
    while (!session->finished) {
        nanoseconds deadline = session_update(session);

        if (session->saver.state != SAVER_TAKING) /* not ahead of the first frame */
            devices_close_unused(&session->devices);
        service_update(&console->service, clock_now());
        deadline = earlier(deadline, console->service.deadline);
        deadline = earlier(deadline, terminal_input_deadline(&console->local));
        deadline = earlier(deadline, terminal_input_deadline(&console->remote));
        if (!session->finished)
            wait_and_dispatch(console, deadline);
    }
}

enum exit_code run_display(struct playback *playback)
{
    struct console console = {
        .session = {.options = playback->options, .playback = playback, .exit_code = EXIT_FAILED},
        .claim_fd = -1,
    };

    playback_skip(playback);
    if (set_up(&console))
        run(&console);
    tear_down(&console);
    return console.session.exit_code;
}
