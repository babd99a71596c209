/*
 * Every key, in one table. It decides what a key does, on an input device and in a terminal, and
 * it fills the help page. A test compares docs/keys.md and the manual page with it.
 */
#pragma once

#include "input/action.h"

/* The kinds of device that have their own names for the keys, and so their own help page. */
enum key_device { KEYS_OF_KEYBOARD, KEYS_OF_REMOTE, KEYS_OF_GAMEPAD, KEY_DEVICE_COUNT };

enum { MODIFIER_SHIFT = 1, MODIFIER_CONTROL = 2, MODIFIER_ALT = 4 };

struct key_binding {
    unsigned code;           /* An evdev key code. */
    enum action_kind action; /* What the key asks for. */
    int number;              /* The action's number. */
    unsigned modifiers;      /* Those that must be held. Others may be held too. */
    char character;          /* What a terminal sends, in lower case; 0 if it is not one byte. */
    int following;           /* How many consecutive codes and characters give the next numbers. */
};

enum { KEY_ROWS = 16, BINDINGS_PER_ROW_MAX = 8 };

/* The most rows that any one device has a label in. */
enum { HELP_ROWS_MAX = 15 };

/* One line of the help page, and the keys behind it. */
struct key_row {
    const char *labels[KEY_DEVICE_COUNT]; /* NULL where that device has no such key. */
    const char *help;
    const char *keyboard_hint; /* What follows the help on the keyboard's page, or NULL. */
    bool repeats; /* A key that is held down acts again and again, if its action has a number. */

    /* They work on every device that has the code. Unused entries are all zero. */
    struct key_binding bindings[BINDINGS_PER_ROW_MAX];
};

extern const struct key_row key_table[KEY_ROWS];
