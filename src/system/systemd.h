/* What systemd is told, if it has started us. */
#pragma once

#include "base/base.h"

struct service {
    nanoseconds watchdog_interval; /* or 0 */
    nanoseconds deadline;
};

bool service_is_managed(void);
void service_announce_ready(struct service *service, nanoseconds now);

/* Feeds the watchdog if the deadline has come. */
void service_update(struct service *service, nanoseconds now);

/* The VT to return to, kept in the unit's runtime folder for --restore; 0 if unknown. */
void service_save_origin(int vt);
int service_load_origin(void);
