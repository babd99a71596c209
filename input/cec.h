/*
 * The HDMI-CEC adapters, through which a TV's remote reaches us and we reach the TV.
 *
 * We read the keys from the adapter itself. The kernel could turn them into evdev events instead,
 * but logind would then hear the remote's power key, and shut the machine down.
 */
#pragma once

#include <limits.h>
#include <poll.h>

#include "input/cec_player.h"
#include "input/events.h"

#define CEC_NODES "/dev/cec*"

enum { CEC_ADAPTERS_MAX = 4 };

/* The wiring says whether an adapter's TV is on a connector that the settings allow. */
enum cec_wiring { WIRING_UNKNOWN, WIRING_OURS, WIRING_OTHER };

struct cec_setup {
    bool is_enabled;
    bool switches_power;

    /* These settings limit the display to one card or connector, unless they are empty. */
    const char *device;
    const char *connector;

    /*
     * Judges the connector of an adapter, if there is such a limit. While the answer is unknown,
     * the adapter's keys work but its TV is left alone, and each update asks again.
     */
    enum cec_wiring (*check_wiring)(const struct cec_setup *setup,
                                    struct cec_drm_connector_info connector);
    const void *context;
};

struct cec_adapter {
    int fd;
    char path[32];
    struct cec_connector_info connector;
    enum cec_wiring wiring;
    struct cec_player player;

    nanoseconds check_at; /* The configuration is checked next at this time, or NEVER. */
    int error;            /* The last check failed with this errno value, unless it is 0. */
    bool has_worked;
    bool was_changed; /* We have configured it, and put `previous` back at the end. */
    struct cec_log_addrs previous;
};

/* A zeroed struct has CEC switched off. */
struct cec {
    bool is_enabled;
    char device[PATH_MAX], connector[PATH_MAX]; /* Both are copied from the last set-up. */
    bool needs_scan;
    int scan_error; /* This errno value says why there is no adapter, while there is none. */
    struct cec_adapter adapters[CEC_ADAPTERS_MAX];
    int count;
};

/*
 * Opens, configures or puts back the adapters as the set-up asks, and switches the TV if a change
 * of the screen's use calls for it. It keeps no pointer. Returns when to call again at the latest.
 */
nanoseconds cec_update(struct cec *cec, const struct cec_setup *setup, enum screen_use screen,
                       nanoseconds now);

/* Puts each adapter's configuration back, and closes it. */
void cec_finish(struct cec *cec);

/* Makes the next update look for adapters that have appeared. */
void cec_hotplug(struct cec *cec);

/* Says in a short, static phrase why CEC does not work. Returns NULL if it works or is off. */
const char *cec_problem(const struct cec *cec);

/* Fills in all CEC_ADAPTERS_MAX entries, with -1 where there is no adapter. */
void cec_poll_fds(const struct cec *cec, struct pollfd fds[CEC_ADAPTERS_MAX]);

/* Answers the bus, passes keys to the listener, and closes any adapter that has gone. */
void cec_dispatch(struct cec *cec, const struct pollfd fds[CEC_ADAPTERS_MAX],
                  const struct input_listener *listener, nanoseconds now);
