/* Keys typed in a terminal, for a poll loop. */
#pragma once

#include "input/events.h"
#include "input/terminal_keys.h"
#include "terminal/raw_mode.h"

struct terminal_input {
    struct terminal *terminal; /* Keys are read only while the terminal is in raw mode. */
    struct input_listener listener;
    struct terminal_keys keys;
    nanoseconds sequence_deadline; /* An unfinished escape sequence is given up then. */
    bool hung_up;
};

/* Returns the descriptor to poll, or -1. */
int terminal_input_fd(const struct terminal_input *input);
nanoseconds terminal_input_deadline(const struct terminal_input *input);

/* Call after every poll, with the events that it reported. */
void terminal_input_update(struct terminal_input *input, int poll_events, nanoseconds now);
