/* The sd_notify protocol: readiness and the watchdog. It does nothing unless systemd started us. */
#pragma once

#include "base/base.h"

struct systemd {
    nanoseconds feed_interval; /* It is half of the watchdog's timeout, or 0 without a watchdog. */
    nanoseconds deadline;      /* systemd_feed_watchdog() must be called by this time. */
};

/* Returns true if we run as a unit of Type=notify. */
bool systemd_is_supervising(void);

void systemd_announce_ready(struct systemd *systemd, nanoseconds now);

/* Does nothing before the deadline. */
void systemd_feed_watchdog(struct systemd *systemd, nanoseconds now);

/* While relaxed, the watchdog allows a minute, for work that cannot stop to feed it. */
void systemd_relax_watchdog(bool is_relaxed);

/* Sets the line that `systemctl status` shows. The problem may be empty. */
void systemd_set_status(const char *state, const char *problem);
