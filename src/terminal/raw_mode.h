/* A terminal whose keys come to us one by one, unechoed. */
#pragma once

#include <stdbool.h>
#include <termios.h>

struct terminal {
    int fd; /* or -1 */
    bool is_raw;
    struct termios before, raw;
};

/* The user's terminal, or -1 if there is none or we run in its background. */
int terminal_find(void);

/* Returns false if the keys cannot be ours. */
bool terminal_make_raw(struct terminal *terminal);

/* Also throws away unread keys, so that none reaches a shell. */
void terminal_restore(struct terminal *terminal);
