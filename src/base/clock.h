/* The monotonic clock, and waiting on it. */
#pragma once

#include <poll.h>
#include <time.h>

#include "base/base.h"

/* Setting the date does not affect it, and it stops during suspend. */
static inline nanoseconds clock_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

/* Like poll(), but with a deadline on clock_now(), which may be NEVER. */
static inline void poll_until(struct pollfd *fds, int count, nanoseconds deadline)
{
    nanoseconds now = clock_now();
    nanoseconds wait = deadline > now ? deadline - now : 0;
    struct timespec timeout = {(time_t)(wait / SECOND), (long)(wait % SECOND)};

    ppoll(fds, (nfds_t)count, deadline == NEVER ? NULL : &timeout, NULL);
}
