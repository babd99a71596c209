/* The monotonic clock, and waiting on it. */
#pragma once

#include <poll.h>
#include <time.h>

#include "base/base.h"

/* Changing the date does not affect this clock, and it stops during suspend. */
static inline nanoseconds clock_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

/* time() may lag behind a timer by a tick, and still be in the old minute. This does not. */
static inline struct timespec clock_wall(void)
{
    struct timespec now;

    clock_gettime(CLOCK_REALTIME, &now);
    return now;
}

/* Polls until `deadline`, which is a time from clock_now() or NEVER. */
static inline void poll_until(struct pollfd *fds, int count, nanoseconds deadline)
{
    nanoseconds now = clock_now();
    nanoseconds wait = deadline > now ? deadline - now : 0;
    struct timespec timeout = {(time_t)(wait / SECOND), (long)(wait % SECOND)};

    ppoll(fds, (nfds_t)count, deadline == NEVER ? NULL : &timeout, NULL);
}
