/* What a user can ask for, whatever the device. key_table.h says which key asks for what. */
#pragma once

#include "base/base.h"

enum action_kind {
    ACTION_NONE,
    ACTION_IGNITE,
    ACTION_CHOOSE_PARAM, /* Moves `number` places down the list of parameters; up if negative. */
    ACTION_CHANGE_PARAM, /* Adds `number` increments to the chosen parameter. */
    ACTION_NEXT_SCENE,
    ACTION_PREVIOUS_SCENE,
    ACTION_SCENE, /* Goes to scene `number`, counted from 0. There may be no such scene. */
    ACTION_NEXT_PALETTE,
    ACTION_EXTINGUISH,
    ACTION_RESET,
    ACTION_PAUSE,
    ACTION_NEXT_VIEW,
    ACTION_HELP,          /* Shows or hides the help page of device `number`, an enum key_device. */
    ACTION_CLOSE,         /* Closes the readout or the help page. */
    ACTION_CLOSE_OR_QUIT, /* The same if one is open. The caller of the show decides. */
    ACTION_SAVE,
    ACTION_VOLUME, /* Adds `number` increments to the volume. */
    ACTION_MUTE,
    ACTION_POINT, /* A finger or an absolute pointer is at x, y, and has moved by dx, dy. */
    ACTION_MOUSE, /* A mouse or a touchpad has moved by dx, dy. */
    ACTION_QUIT,
    ACTION_SWITCH_VT, /* Goes to VT `number`, 1 to 12. */
};

struct action {
    enum action_kind kind;
    int number;

    /*
     * The show takes these in frame pixels. An input device gives ACTION_POINT from 0 to 1 across
     * its panel, and a terminal gives it in character cells; the caller converts both.
     */
    float x, y;
    float dx, dy;
    bool pressed;    /* The finger or the left button is down. */
    bool is_upright; /* A point on a panel needs no turning, even if the picture is turned. */
};
