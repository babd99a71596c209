#include "input/keymap.h"

#include <linux/input-event-codes.h>

static const struct binding {
    unsigned code;
    enum action_kind kind;
    int number;
} bindings[] = {
    {KEY_SPACE, ACTION_IGNITE, 0},
    {KEY_ENTER, ACTION_IGNITE, 0},
    {KEY_KPENTER, ACTION_IGNITE, 0},
    {KEY_OK, ACTION_IGNITE, 0},
    {KEY_SELECT, ACTION_IGNITE, 0},
    {KEY_UP, ACTION_CHOOSE_PARAM, -1},
    {KEY_DOWN, ACTION_CHOOSE_PARAM, 1},
    {KEY_LEFT, ACTION_CHANGE_PARAM, -1},
    {KEY_RIGHT, ACTION_CHANGE_PARAM, 1},
    {KEY_TAB, ACTION_NEXT_SCENE, 0},
    {KEY_C, ACTION_NEXT_PALETTE, 0},
    {KEY_X, ACTION_EXTINGUISH, 0},
    {KEY_R, ACTION_RESET, 0},
    {KEY_P, ACTION_PAUSE, 0},
    {KEY_V, ACTION_NEXT_VIEW, 0},
    {KEY_H, ACTION_HELP, 0},
    {KEY_F1, ACTION_HELP, 0},
    {KEY_ESC, ACTION_QUIT, 0},
    {KEY_Q, ACTION_QUIT, 0},
    {KEY_EXIT, ACTION_QUIT, 0},
    {KEY_BACK, ACTION_QUIT, 0},
};

/* 1 to 12, or 0. */
static int function_number(unsigned code)
{
    if (code >= KEY_F1 && code <= KEY_F10)
        return (int)code - KEY_F1 + 1;
    return code == KEY_F11 || code == KEY_F12 ? (int)code - KEY_F11 + 11 : 0;
}

static struct action look_up(struct keystroke key)
{
    if (key.control && key.alt && function_number(key.code))
        return (struct action){ACTION_SWITCH_VT, .number = function_number(key.code)};
    if (key.control && key.code == KEY_C)
        return (struct action){.kind = ACTION_QUIT};
    if (key.code >= KEY_1 && key.code <= KEY_9)
        return (struct action){ACTION_SCENE, .number = (int)key.code - KEY_1};
    if (key.code >= KEY_NUMERIC_1 && key.code <= KEY_NUMERIC_9) /* on a remote */
        return (struct action){ACTION_SCENE, .number = (int)key.code - KEY_NUMERIC_1};
    for (size_t i = 0; i < COUNT(bindings); i++) {
        if (bindings[i].code == key.code)
            return (struct action){bindings[i].kind, .number = bindings[i].number};
    }
    return (struct action){.kind = ACTION_NONE};
}

struct action keymap_action(struct keystroke key)
{
    struct action action = look_up(key);

    if (action.kind == ACTION_CHANGE_PARAM)
        action.number *= key.shift ? 10 : 1;
    else if (key.repeated && action.kind != ACTION_CHOOSE_PARAM)
        action.kind = ACTION_NONE;
    return action;
}
