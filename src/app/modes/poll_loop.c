#include "app/modes/poll_loop.h"

#include <unistd.h>

#include "app/control/controller.h"
#include "app/interaction.h"
#include "base/clock.h"
#include "system/minute_timer.h"
#include "system/signals.h"
#include "system/systemd.h"

enum { POLL_SIGNALS, POLL_MINUTES, POLL_CONTROL, POLL_FRONT_END };

struct poll_loop {
    const struct front_end *front_end;
    struct controller controller;
    struct minute_timer minutes;
    int signal_fd;
};

static void wait_and_dispatch(struct poll_loop *loop, nanoseconds deadline)
{
    const struct front_end *front_end = loop->front_end;
    struct controller *controller = &loop->controller;
    struct pollfd fds[POLL_FRONT_END + FRONT_END_FDS_MAX] = {
        [POLL_SIGNALS] = {loop->signal_fd, POLLIN, 0},
        [POLL_MINUTES] = {loop->minutes.fd, POLLIN, 0},
        [POLL_CONTROL] = {server_fd(controller->server), POLLIN, 0},
    };
    int count = front_end->poll_fds(front_end->context, fds + POLL_FRONT_END);

    poll_until(fds, POLL_FRONT_END + count, earlier(deadline, server_deadline(controller->server)));
    front_end->dispatch(front_end->context, fds + POLL_FRONT_END, count,
                        fds[POLL_SIGNALS].revents ? signals_read(loop->signal_fd) : 0);
    if (*front_end->finished)
        return;
    /* New settings come last, since they may close a descriptor that was polled. */
    if (fds[POLL_MINUTES].revents) {
        minute_timer_acknowledge(&loop->minutes);
        app_follow_clock(controller->app);
    }
    controller_serve(controller, fds[POLL_CONTROL].revents, clock_now());
}

void poll_loop_run(struct playback *playback, const struct front_end *front_end, int signal_fd)
{
    struct poll_loop loop = {front_end, .minutes = minute_timer_open(), .signal_fd = signal_fd};
    struct app *app = playback->app;
    struct systemd systemd;

    controller_init(&loop.controller, playback, front_end->session, clock_now());
    systemd_announce_ready(&systemd, clock_now());
    while (!*front_end->finished) {
        app_update(app, clock_now());

        nanoseconds deadline = interaction_update(app, clock_now());
        deadline = earlier(deadline, front_end->update(front_end->context));
        controller_announce(&loop.controller);
        minute_timer_set_running(&loop.minutes, app_depends_on_clock(app));
        systemd_feed_watchdog(&systemd, clock_now());
        if (!*front_end->finished)
            wait_and_dispatch(&loop,
                              earlier(deadline, earlier(systemd.deadline, app_deadline(app))));
    }
    interaction_finish(app);
    controller_finish(&loop.controller);
    if (loop.minutes.fd >= 0)
        close(loop.minutes.fd);
}
