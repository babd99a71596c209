/* Looks keys up in the key table. A key that does nothing gives ACTION_NONE. */
#pragma once

#include "input/action.h"

struct keystroke {
    unsigned code; /* An evdev key code names a place on a US keyboard. */
    enum key_device device;
    bool shift, control, alt;
    bool repeated; /* The keystroke comes from auto-repeat, not from a new press. */
};

struct action keymap_action(struct keystroke key);

/* Looks up a key that a terminal sends as one byte. Letters may be in either case. */
struct action keymap_character_action(uint8_t character);
