/*
 * A descriptor that becomes readable at each full minute of the wall clock, and whenever that clock
 * is set or the machine resumes from suspend.
 */
#pragma once

#include <stdbool.h>

struct minute_timer {
    int fd; /* The caller polls this and closes it. It is -1 after a failure, which is logged. */
    bool is_running;
};

struct minute_timer minute_timer_open(void);

/* It acts only on a change. A timer that is started fires once straight away. */
void minute_timer_set_running(struct minute_timer *timer, bool is_running);

/* Call it when the descriptor is readable, before reading the clock. */
void minute_timer_acknowledge(const struct minute_timer *timer);
