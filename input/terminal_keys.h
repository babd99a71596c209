/* Turns a terminal's bytes into actions, one byte at a time: a sequence may come in pieces. */
#pragma once

#include "show/action.h"

/* All zero is ready for use. */
struct terminal_keys {
    enum { KEYS_PLAIN, KEYS_ESCAPE, KEYS_SEQUENCE, KEYS_CONSOLE_FUNCTION } state;
    bool is_mouse;
    int numbers[3];
    int number_at;
};

/* A mouse report gives ACTION_POINT, with x and y the column and the row, from 0. */
struct action terminal_keys_feed(struct terminal_keys *keys, uint8_t byte);

/* Call when a sequence has stalled: only the silence after it tells Esc from its start. */
struct action terminal_keys_time_out(struct terminal_keys *keys);
