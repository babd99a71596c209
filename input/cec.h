/*
 * The HDMI-CEC adapters, through which a TV's remote reaches us and we reach the TV.
 *
 * We read the keys from the adapter itself. The kernel could turn them into evdev events instead,
 * but logind would then hear the remote's power key, and shut the machine down.
 */
#pragma once

#include <poll.h>

#include "input/cec_player.h"
#include "input/events.h"

#define CEC_NODES "/dev/cec*"

enum { CEC_ADAPTERS_MAX = 4 };

struct cec_adapter {
    int fd;
    char path[32];
    struct cec_player player;
    bool was_changed;              /* We have configured it, and put `previous` back at the end. */
    struct cec_log_addrs previous; /* Its configuration as we found it. */
};

/* All zero is switched off. */
struct cec {
    bool is_enabled;
    struct cec_adapter adapters[CEC_ADAPTERS_MAX];
    int count;
};

/*
 * Opens and configures the adapters, or puts them back and closes them. If there is none to use,
 * one line says why. It acts only on a change.
 */
void cec_enable(struct cec *cec, bool enabled);

/* Opens any adapter that has appeared since. */
void cec_scan(struct cec *cec);

/* Switches the TV on or to standby, if a change of the screen's use calls for it. */
void cec_set_screen(struct cec *cec, enum screen_use screen);

/* Fills in all CEC_ADAPTERS_MAX entries, with -1 where there is no adapter. */
void cec_poll_fds(const struct cec *cec, struct pollfd fds[CEC_ADAPTERS_MAX]);

/* Answers the bus, passes keys to the listener, and closes any adapter that has gone. */
void cec_dispatch(struct cec *cec, const struct pollfd fds[CEC_ADAPTERS_MAX],
                  const struct input_listener *listener, nanoseconds now);
