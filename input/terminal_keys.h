/*
 * Turns a terminal's input into actions. It takes one byte at a time, because an escape sequence
 * may arrive in pieces.
 */
#pragma once

#include "input/action.h"

/* The parser's state. All zero is ready for use. */
struct terminal_keys {
    enum {
        KEYS_PLAIN,            /* Outside any sequence. */
        KEYS_ESCAPE,           /* After ESC. */
        KEYS_SEQUENCE,         /* After ESC [ (CSI) or ESC O (SS3). */
        KEYS_CONSOLE_FUNCTION, /* After ESC [ [, with which the Linux console starts F1 to F5. */
    } state;
    bool is_mouse;       /* The sequence is a mouse report. */
    int parameters[3];   /* The sequence's numbers. No key or report has more. */
    int parameter_index; /* The one that is being read. */
};

/* A mouse report gives ACTION_POINT, with x and y the column and the row, from 0. */
struct action terminal_keys_feed(struct terminal_keys *keys, uint8_t byte);

/*
 * Call this when a sequence has stalled. Only the silence that follows tells the Esc key from the
 * start of a sequence.
 */
struct action terminal_keys_time_out(struct terminal_keys *keys);
