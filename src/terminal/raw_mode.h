/* Puts a terminal into raw mode, where keys arrive one by one and are not echoed, and back. */
#pragma once

#include <stdbool.h>
#include <termios.h>

struct terminal {
    int fd; /* The descriptor is -1 if there is no terminal. */
    bool is_raw;
    struct termios original;
    struct termios raw;
};

/* Opens the user's terminal. Returns -1 if there is none, or if we are a background job on it. */
int terminal_find(void);

/* Returns false if the descriptor is not a terminal, or if we are a background job on it. */
bool terminal_make_raw(struct terminal *terminal);

/*
 * Applies raw mode again after SIGCONT, since a shell puts its own modes back when a job stops.
 * Returns false, and changes nothing, if we have been continued in the background.
 */
bool terminal_resume(const struct terminal *terminal);

/* Restores the original modes and throws away unread keys, so that none reaches a shell. */
void terminal_restore(struct terminal *terminal);
