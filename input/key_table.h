/*
 * Every key, in one table. It decides what a key does, on an input device and in a terminal, and
 * it fills the help page. A test compares docs/keys.md and the manual page with it.
 */
#pragma once

#include "input/action.h"

enum { MODIFIER_SHIFT = 1, MODIFIER_CONTROL = 2, MODIFIER_ALT = 4 };

struct key_binding {
    unsigned code; /* The code is one of evdev's KEY and BTN constants. */
    enum action_kind action;
    int number;
    unsigned modifiers; /* These modifiers must be held. Others may be held too. */
    char character;     /* A terminal sends this byte, in lower case. It is 0 for none. */
    int following;      /* This many further codes and characters give the next numbers. */
};

enum { KEY_ROWS = 17, BINDINGS_PER_ROW_MAX = 8 };

/* No device has a label in more rows than this. */
enum { HELP_ROWS_MAX = 16 };

/* A row is one line of the help page, with the keys behind it. */
struct key_row {
    const char *labels[KEY_DEVICE_COUNT]; /* A device that has no such key has NULL. */
    const char *help;
    const char *keyboard_hint; /* If there is a hint, it follows the help on the keyboard's page. */
    bool repeats; /* A key that is held down acts again and again, if its action has a number. */

    /* A binding works on every device that has the code. Unused entries are all zero. */
    struct key_binding bindings[BINDINGS_PER_ROW_MAX];
};

extern const struct key_row key_table[KEY_ROWS];
