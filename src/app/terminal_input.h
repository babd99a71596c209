/* Keys typed in a terminal, for a poll loop. */
#pragma once

#include "input/events.h"
#include "input/terminal_keys.h"
#include "terminal/raw_mode.h"

struct terminal_input {
    struct terminal *terminal; /* Not owned. Keys are read only while it is in raw mode. */
    struct input_listener listener;
    struct terminal_keys keys;
    nanoseconds sequence_deadline; /* When an unfinished escape sequence is given up. */
    bool hung_up;
};

/* What to poll for, or -1. */
int terminal_input_fd(const struct terminal_input *input);
nanoseconds terminal_input_deadline(const struct terminal_input *input);

/* Call after every poll, with the events that it reported. */
void terminal_input_update(struct terminal_input *input, int poll_events, nanoseconds now);
