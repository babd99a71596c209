/*
 * A descriptor that becomes readable at each full minute of the wall clock, and whenever that clock
 * is set or the machine resumes from suspend.
 */
#pragma once

#include <stdbool.h>

/* Returns the descriptor, which the caller closes, or -1 after logging why not. */
int minute_timer_open(void);

/* A timer that is started fires once straight away. */
void minute_timer_set_running(int fd, bool running);

/* Call it when the descriptor is readable, before reading the clock. */
void minute_timer_acknowledge(int fd);
