#include "tests/unit/support/support.h"

#include <linux/input-event-codes.h>

#include "input/key_table.h"
#include "input/keymap.h"
#include "input/terminal_keys.h"

/* Each row has one key as evdev reports it and as terminals send it. */
static const struct {
    struct keystroke key;
    const char *bytes;
    enum action_kind kind;
    int number;
} keys[] = {
    {{.code = KEY_SPACE}, " ", ACTION_IGNITE, 0},
    {{.code = KEY_ENTER}, "\n", ACTION_IGNITE, 0},
    {{.code = KEY_OK}, "\r", ACTION_IGNITE, 0},
    {{.code = KEY_UP}, "\033[A", ACTION_CHOOSE_PARAM, -1},
    {{KEY_DOWN, .repeated = true}, "\033OB", ACTION_CHOOSE_PARAM, 1},
    {{KEY_RIGHT, .repeated = true}, "\033[C", ACTION_CHANGE_PARAM, 1},
    {{KEY_LEFT, .shift = true}, "\033[1;2D", ACTION_CHANGE_PARAM, -10},
    {{KEY_RIGHT, .shift = true}, "\033[c", ACTION_CHANGE_PARAM, 10},
    {{.code = KEY_TAB}, "\t", ACTION_NEXT_SCENE, 0},
    {{.code = KEY_1}, "1", ACTION_SCENE, 0},
    {{.code = KEY_NUMERIC_9}, "9", ACTION_SCENE, 8},
    {{KEY_C, .shift = true}, "C", ACTION_NEXT_PALETTE, 0},
    {{.code = KEY_X}, "x", ACTION_EXTINGUISH, 0},
    {{.code = KEY_R}, "r", ACTION_RESET, 0},
    {{.code = KEY_P}, "p", ACTION_PAUSE, 0},
    {{.code = KEY_S}, "s", ACTION_SAVE, 0},
    {{KEY_EQUAL, .shift = true}, "+", ACTION_VOLUME, 1},
    {{KEY_MINUS, .repeated = true}, "-", ACTION_VOLUME, -1},
    {{.code = KEY_M}, "m", ACTION_MUTE, 0},
    {{.code = KEY_V}, "v", ACTION_NEXT_VIEW, 0},
    {{.code = KEY_H}, "h", ACTION_HELP, 0},
    {{.code = KEY_F1}, "\033OP", ACTION_HELP, 0},
    {{.code = KEY_F1}, "\033[[A", ACTION_HELP, 0},
    {{.code = KEY_F1}, "\033[11~", ACTION_HELP, 0},
    {{.code = KEY_F2}, "\033OQ", ACTION_MENU, 0},
    {{.code = KEY_F2}, "\033[[B", ACTION_MENU, 0},
    {{.code = KEY_COMPOSE}, "\033[12~", ACTION_MENU, 0},
    {{.code = KEY_ESC}, "\033", ACTION_BACK_OR_QUIT, 0},
    {{KEY_C, .control = true}, "\033[1;\003", ACTION_QUIT, 0},
    {{.code = KEY_F3}, "\033[[C", ACTION_NONE, 0},
    {{.code = KEY_DELETE}, "\033[3~", ACTION_NONE, 0},
    {{KEY_P, .repeated = true}, "\033q", ACTION_NONE, 0},
    {{.code = KEY_Z}, "é\033[99999999999;1;2;3;4x", ACTION_NONE, 0},
};

static struct action type(const char *bytes)
{
    struct terminal_keys parser = {0};
    struct action found = {.kind = ACTION_NONE};

    do {
        struct action action =
            *bytes ? terminal_keys_feed(&parser, (uint8_t)*bytes) : terminal_keys_time_out(&parser);
        ck_assert_msg(!action.kind || !found.kind, "one key gave two actions");
        found = action.kind ? action : found;
    } while (*bytes++);
    return found;
}

START_TEST(a_key_does_the_same_from_evdev_and_from_a_terminal)
{
    struct action pressed = keymap_action(keys[_i].key), typed = type(keys[_i].bytes);

    ck_assert(pressed.kind == keys[_i].kind && pressed.number == keys[_i].number);
    ck_assert(typed.kind == keys[_i].kind && typed.number == keys[_i].number);
}
END_TEST

/* Infrared and USB remotes and gamepads report these codes. */
static const struct {
    unsigned code;
    enum action_kind kind;
    int number;
} buttons[] = {
    {KEY_OK, ACTION_IGNITE, 0},
    {KEY_SELECT, ACTION_IGNITE, 0},
    {KEY_CHANNELUP, ACTION_NEXT_SCENE, 0},
    {KEY_CHANNELDOWN, ACTION_PREVIOUS_SCENE, 0},
    {KEY_BLUE, ACTION_NEXT_PALETTE, 0},
    {KEY_STOP, ACTION_EXTINGUISH, 0},
    {KEY_STOPCD, ACTION_EXTINGUISH, 0},
    {KEY_PLAYPAUSE, ACTION_PAUSE, 0},
    {KEY_INFO, ACTION_HELP, KEYS_OF_REMOTE},
    {KEY_MENU, ACTION_MENU, 0},
    {KEY_GREEN, ACTION_SAVE, 0},
    {KEY_VOLUMEUP, ACTION_VOLUME, 1},
    {KEY_VOLUMEDOWN, ACTION_VOLUME, -1},
    {KEY_MUTE, ACTION_MUTE, 0},
    {KEY_EXIT, ACTION_BACK_OR_MENU, 0},
    {KEY_BACK, ACTION_BACK_OR_MENU, 0},
    {BTN_DPAD_UP, ACTION_CHOOSE_PARAM, -1},
    {BTN_DPAD_DOWN, ACTION_CHOOSE_PARAM, 1},
    {BTN_DPAD_LEFT, ACTION_CHANGE_PARAM, -1},
    {BTN_DPAD_RIGHT, ACTION_CHANGE_PARAM, 1},
    {BTN_SOUTH, ACTION_IGNITE, 0},
    {BTN_TR, ACTION_NEXT_SCENE, 0},
    {BTN_TL, ACTION_PREVIOUS_SCENE, 0},
    {BTN_WEST, ACTION_NEXT_PALETTE, 0},
    {BTN_NORTH, ACTION_EXTINGUISH, 0},
    {BTN_SELECT, ACTION_PAUSE, 0},
    {BTN_START, ACTION_MENU, 0},
    {BTN_EAST, ACTION_BACK, 0},
};

START_TEST(each_button_of_a_remote_or_a_gamepad_has_its_action)
{
    struct action action = keymap_action((struct keystroke){.code = buttons[_i].code});

    ck_assert_int_eq(action.kind, buttons[_i].kind);
    ck_assert_int_eq(action.number, buttons[_i].number);
}
END_TEST

START_TEST(control_alt_and_a_function_key_switch_vts)
{
    struct action first = keymap_action((struct keystroke){KEY_F1, .control = true, .alt = true});
    struct action last = keymap_action((struct keystroke){KEY_F12, .control = true, .alt = true});

    ck_assert(first.kind == ACTION_SWITCH_VT && first.number == 1);
    ck_assert(last.kind == ACTION_SWITCH_VT && last.number == 12);
}
END_TEST

START_TEST(a_terminal_reports_clicks)
{
    struct action click = type("\033[<0;12;5M");

    ck_assert(click.kind == ACTION_POINT && click.pressed && click.x == 11 && click.y == 4);
    ck_assert(type("\033[<0;12;5m").kind == ACTION_RELEASE && !type("\033[<64;12;5M").kind);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, a_key_does_the_same_from_evdev_and_from_a_terminal, keys);
    ADD_TABLE_TEST(tests, each_button_of_a_remote_or_a_gamepad_has_its_action, buttons);
    tcase_add_test(tests, control_alt_and_a_function_key_switch_vts);
    tcase_add_test(tests, a_terminal_reports_clicks);
}
