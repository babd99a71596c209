/* The one poll loop. It serves signals, the clock, `kmsfire ctl` and systemd, for any front end. */
#pragma once

#include "app/session/session.h"

enum { FRONT_END_FDS_MAX = 320 };

/* A front end is where the fire is shown as it burns: the display, or a terminal. */
struct front_end {
    void *context;
    const bool *finished;    /* The loop ends when this becomes true. */
    struct session *session; /* A preview in the terminal has none. */

    /* Does what is due, and returns when to be called again at the latest. */
    nanoseconds (*update)(void *context);

    /* Fills in the descriptors to poll, and returns their number. */
    int (*poll_fds)(void *context, struct pollfd fds[FRONT_END_FDS_MAX]);

    /* Handles what poll has found on those, and a signal unless its number is 0. */
    void (*dispatch)(void *context, const struct pollfd *fds, int count, int signal_number);
};

/* `signal_fd` comes from signals_open(). */
void poll_loop_run(struct playback *playback, const struct front_end *front_end, int signal_fd);
