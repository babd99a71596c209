/* One thread and one poll, over everything that can happen. burner.c decides what follows. */
#include "app/run_display.h"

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
    struct burner burner;
    struct hotplug hotplug;
    struct service service;
    struct typing local, remote;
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
    const struct options *options = console->burner.options;
    const struct devices *devices = &console->burner.devices;
    struct borrowed *borrowed = console->burner.screen.borrowed;

    if (options->watch)
        return devices->count || !devices->denied || service_is_managed() ||
               log_error("no permission for input devices: join the group input and log in again");

    bool has_terminal =
        borrowed->remote.is_raw || (borrowed->vt.is_own && terminal_make_raw(&borrowed->local));
    bool has_device = devices_offer_way_out(devices, options->saver);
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
    struct burner *burner = &console->burner;

    console->signal_fd = signals_open();
    if (console->signal_fd < 0 || !screen_init(&burner->screen, burner->options) ||
        (burner->options->watch && !claim_watch(console)))
        return false;

    struct borrowed *borrowed = burner->screen.borrowed;
    console->local = (struct typing){&borrowed->local, .listener = burner_listener(burner, true)};
    console->remote =
        (struct typing){&borrowed->remote, .listener = burner_listener(burner, false)};
    burner->devices.listener = burner_listener(burner, true);
    hotplug_init(&console->hotplug);
    devices_scan(&burner->devices, clock_now());
    return check_way_out(console);
}

static void tear_down(struct console *console)
{
    screen_finish(&console->burner.screen);
    devices_finish(&console->burner.devices);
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
        display_hotplug(&console->burner.screen.display);
    if (news.inputs)
        devices_scan(&console->burner.devices, clock_now());
}

static void wait_and_dispatch(struct console *console, nanoseconds deadline)
{
    struct burner *burner = &console->burner;
    struct display *display = &burner->screen.display;
    const struct vt *vt = &burner->screen.borrowed->vt;
    struct pollfd fds[AT_DEVICES + DEVICES_MAX + CARDS_MAX] = {
        [AT_SIGNALS] = {console->signal_fd, POLLIN, 0},
        [AT_HOTPLUG] = {hotplug_fd(&console->hotplug), POLLIN, 0},
        [AT_VT] = {vt->active_fd, POLLPRI, 0},
        [AT_LOCAL] = {typing_fd(&console->local), POLLIN, 0},
        [AT_REMOTE] = {typing_fd(&console->remote), POLLIN, 0},
    };
    int count = AT_DEVICES;

    for (int i = 0; i < burner->devices.count; i++)
        fds[count++] = (struct pollfd){burner->devices.all[i].fd, POLLIN, 0};
    int at_cards = count;
    for (int i = 0; i < display->card_count; i++)
        fds[count++] = (struct pollfd){display->cards[i].fd, POLLIN, 0};
    poll_until(fds, count, earlier(deadline, vt_deadline(vt)));

    /* Cards first and hotplug last: what comes between may close a card, and hotplug reuses fds. */
    nanoseconds now = clock_now();
    for (int i = count - 1; i >= AT_DEVICES; i--) {
        if (fds[i].revents && i >= at_cards)
            display_dispatch(fds[i].fd);
        else if (fds[i].revents)
            devices_dispatch(&burner->devices, fds[i].fd, now);
    }
    typing_update(&console->local, fds[AT_LOCAL].revents, now);
    typing_update(&console->remote, fds[AT_REMOTE].revents, now);
    if (fds[AT_SIGNALS].revents)
        burner_signal(burner, signals_read(console->signal_fd));
    if (fds[AT_VT].revents || now >= vt_deadline(vt))
        screen_follow_vt(&burner->screen);
    if (fds[AT_HOTPLUG].revents)
        dispatch_hotplug(console);
}

static void run(struct console *console)
{
    struct burner *burner = &console->burner;

    service_announce_ready(&console->service, clock_now());
    burner_start(burner);
    while (!burner->finished) {
        nanoseconds deadline = burner_update(burner);

        if (burner->saver.state != SAVER_TAKING) /* not ahead of the first frame */
            devices_tidy(&burner->devices);
        service_update(&console->service, clock_now());
        deadline = earlier(deadline, console->service.deadline);
        deadline = earlier(deadline, typing_deadline(&console->local));
        deadline = earlier(deadline, typing_deadline(&console->remote));
        if (!burner->finished)
            wait_and_dispatch(console, deadline);
    }
}

enum exit_code console_run(struct player *player)
{
    struct console console = {
        .burner = {.options = player->options, .player = player, .exit_code = EXIT_FAILED},
        .claim_fd = -1,
    };

    player_skip(player);
    if (set_up(&console))
        run(&console);
    tear_down(&console);
    return console.burner.exit_code;
}
