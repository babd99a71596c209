#include "app/modes/poll_loop.h"

#include "app/control/controller.h"
#include "base/clock.h"
#include "system/signals.h"
#include "system/systemd.h"

enum { POLL_SIGNALS, POLL_CONTROL, POLL_FRONT_END };

static void wait_and_dispatch(struct controller *controller, const struct front_end *front_end,
                              int signal_fd, nanoseconds deadline)
{
    struct pollfd fds[POLL_FRONT_END + FRONT_END_FDS_MAX] = {
        [POLL_SIGNALS] = {signal_fd, POLLIN, 0},
        [POLL_CONTROL] = {server_fd(controller->server), POLLIN, 0},
    };
    int count = front_end->poll_fds(front_end->context, fds + POLL_FRONT_END);

    poll_until(fds, POLL_FRONT_END + count, earlier(deadline, server_deadline(controller->server)));
    front_end->dispatch(front_end->context, fds + POLL_FRONT_END, count,
                        fds[POLL_SIGNALS].revents ? signals_read(signal_fd) : 0);
    /* A command comes last, since it may close a descriptor that was polled. */
    if (!*front_end->finished)
        controller_serve(controller, fds[POLL_CONTROL].revents, clock_now());
}

void poll_loop_run(struct playback *playback, const struct front_end *front_end, int signal_fd)
{
    struct controller controller;
    struct systemd systemd;

    controller_init(&controller, playback, front_end->session, clock_now());
    systemd_announce_ready(&systemd, clock_now());
    while (!*front_end->finished) {
        app_update(playback->app, clock_now());

        nanoseconds deadline = front_end->update(front_end->context);
        controller_announce(&controller);
        systemd_feed_watchdog(&systemd, clock_now());
        deadline = earlier(deadline, earlier(systemd.deadline, app_deadline(playback->app)));
        if (!*front_end->finished)
            wait_and_dispatch(&controller, front_end, signal_fd, deadline);
    }
    controller_finish(&controller);
}
