/* What a user can ask for, whatever the device. */
#pragma once

#include "base/base.h"

enum action_kind {
    ACTION_NONE,
    ACTION_IGNITE,
    ACTION_CHOOSE_PARAM, /* `number` places on */
    ACTION_CHANGE_PARAM, /* by `number` steps */
    ACTION_NEXT_SCENE,
    ACTION_SCENE, /* `number`, from 0 */
    ACTION_NEXT_PALETTE,
    ACTION_EXTINGUISH,
    ACTION_RESET,
    ACTION_PAUSE,
    ACTION_NEXT_VIEW,
    ACTION_HELP,
    ACTION_POINT, /* a finger or an absolute pointer is at x, y, and has moved by dx, dy */
    ACTION_MOUSE, /* a mouse has moved by dx, dy frame pixels */
    ACTION_QUIT,
    ACTION_SWITCH_VT, /* to `number` */
};

struct action {
    enum action_kind kind;
    int number;
    float x, y, dx, dy; /* ACTION_POINT: 0 to 1 over the panel from a device; pixels for the show */
    bool pressed;
};
