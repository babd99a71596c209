/* Keys typed in a terminal, for a poll loop. */
#pragma once

#include "input/events.h"
#include "input/terminal_keys.h"
#include "terminal/raw_mode.h"

struct typing {
    struct terminal *terminal;
    struct listener listener;
    struct terminal_keys keys;
    nanoseconds stalled_at;
    bool hung_up;
};

/* What to poll for, or -1. */
int typing_fd(const struct typing *typing);
nanoseconds typing_deadline(const struct typing *typing);

/* Call after every poll, with the events that it reported. */
void typing_update(struct typing *typing, int poll_events, nanoseconds now);
