/*
 * Follows logind's idle inhibitors over the system bus. No call waits for the bus. While there is
 * no bus or no logind, nothing is inhibited, and it tries again now and then.
 */
#pragma once

#include <poll.h>

#include "base/base.h"

/* All zero is closed. It must not move in memory while it is open. */
struct logind {
    bool blocks_idle, blocks_idle_weakly;
    struct sd_bus *bus;
    bool has_logged_hangup;
    nanoseconds retry_at; /* Without a bus, the next try is at this time. */
};

void logind_close(struct logind *logind);

static inline bool logind_inhibits_idle(const struct logind *logind)
{
    return logind->blocks_idle || logind->blocks_idle_weakly;
}

/* The descriptor is -1 without a bus. */
struct pollfd logind_poll_fd(const struct logind *logind);
nanoseconds logind_deadline(const struct logind *logind);

/* Connects, or handles a few messages. Call it when the descriptor is ready or at the deadline. */
void logind_update(struct logind *logind, nanoseconds now);
