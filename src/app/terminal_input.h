/* Keys typed in a terminal, for a poll loop. */
#pragma once

#include "input/events.h"
#include "input/terminal_keys.h"
#include "terminal/raw_mode.h"

struct terminal_input {
    struct terminal *terminal;
    struct input_listener listener;
    struct terminal_keys keys;
    nanoseconds stalled_at;
    bool hung_up;
};

/* What to poll for, or -1. */
int terminal_input_fd(const struct terminal_input *typing);
nanoseconds terminal_input_deadline(const struct terminal_input *typing);

/* Call after every poll, with the events that it reported. */
void terminal_input_update(struct terminal_input *typing, int poll_events, nanoseconds now);
