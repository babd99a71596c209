/* What each key does. Keys are evdev codes, also those that came from a terminal. */
#pragma once

#include "show/action.h"

struct keystroke {
    unsigned code;
    bool shift, control, alt;
    bool repeated;
};

struct action keymap_action(struct keystroke key);
