/*
 * Turns a terminal's input into actions. It takes one byte at a time, because an escape sequence
 * may arrive in pieces.
 */
#pragma once

#include "input/action.h"

/* A zeroed parser is ready for use. */
struct terminal_keys {
    enum {
        KEYS_PLAIN,
        KEYS_ESCAPE,           /* The last byte was ESC. */
        KEYS_SEQUENCE,         /* ESC [ (CSI) or ESC O (SS3) has begun a sequence. */
        KEYS_CONSOLE_FUNCTION, /* The Linux console starts F1 to F5 with ESC [ [. */
    } state;
    bool is_mouse;       /* The sequence is a mouse report. */
    int parameters[3];   /* No key or mouse report has more than three numbers. */
    int parameter_index; /* Digits go to this parameter. */
};

/* A mouse report gives ACTION_POINT, with x and y the column and the row, from 0. */
struct action terminal_keys_feed(struct terminal_keys *keys, uint8_t byte);

/*
 * Call this when a sequence has stalled. Only the silence that follows tells the Esc key from the
 * start of a sequence.
 */
struct action terminal_keys_time_out(struct terminal_keys *keys);
