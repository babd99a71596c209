#include "input/terminal_keys.h"

#include <ctype.h>
#include <linux/input-event-codes.h>

#include "input/keymap.h"

enum { ESCAPE = 0x1b, PARAMETER_MAX = 9999 };

static const struct action no_action = {.kind = ACTION_NONE};

static struct action press(unsigned code)
{
    return keymap_action((struct keystroke){.code = code});
}

/* xterm's SGR report has the button, the column and the row, and ends in M while it is down. */
static struct action mouse_report(const struct terminal_keys *keys, uint8_t final)
{
    enum { WHEEL_BIT = 64 };

    if (final == 'm')
        return (struct action){.kind = ACTION_RELEASE};
    if (final != 'M' || keys->parameters[0] & WHEEL_BIT)
        return no_action;
    return (struct action){
        .kind = ACTION_POINT,
        .x = (float)(keys->parameters[1] - 1),
        .y = (float)(keys->parameters[2] - 1),
        .pressed = true,
    };
}

static struct action finish_sequence(const struct terminal_keys *keys, uint8_t final)
{
    enum { XTERM_SHIFT = 2, VT220_F1 = 11, VT220_F2 };
    static const unsigned arrows[] = {KEY_UP, KEY_DOWN, KEY_RIGHT, KEY_LEFT};

    if (keys->is_mouse)
        return mouse_report(keys, final);
    if (final >= 'A' && final <= 'D') {
        bool shift = keys->parameters[1] == XTERM_SHIFT;
        return keymap_action((struct keystroke){.code = arrows[final - 'A'], .shift = shift});
    }
    if (final >= 'a' && final <= 'd') /* rxvt sends shifted arrows in lower case. */
        return keymap_action((struct keystroke){.code = arrows[final - 'a'], .shift = true});
    if (final == 'P' || (final == '~' && keys->parameters[0] == VT220_F1))
        return press(KEY_F1);
    if (final == 'Q' || (final == '~' && keys->parameters[0] == VT220_F2))
        return press(KEY_F2);
    return no_action;
}

static struct action continue_sequence(struct terminal_keys *keys, uint8_t byte)
{
    int *parameter = &keys->parameters[keys->parameter_index];

    if (isdigit(byte)) {
        *parameter = min_int(*parameter * 10 + byte - '0', PARAMETER_MAX);
    } else if (byte == ';') {
        keys->parameter_index = min_int(keys->parameter_index + 1, COUNT(keys->parameters) - 1);
    } else if (byte == '<') {
        keys->is_mouse = true;
    } else if (byte == '[') {
        keys->state = KEYS_CONSOLE_FUNCTION;
    } else if (byte >= '@') {
        keys->state = KEYS_PLAIN;
        return finish_sequence(keys, byte);
    }
    return no_action;
}

struct action terminal_keys_feed(struct terminal_keys *keys, uint8_t byte)
{
    if (byte == ESCAPE) {
        struct action earlier_escape = terminal_keys_time_out(keys);
        keys->state = KEYS_ESCAPE;
        return earlier_escape;
    }
    /* A control character ends any sequence, so that Ctrl+C always works. */
    if (byte < ' ')
        keys->state = KEYS_PLAIN;

    switch (keys->state) {
    case KEYS_PLAIN:
        return keymap_character_action(byte == '\r' ? '\n' : byte);
    case KEYS_ESCAPE:
        /* Any other byte is a key with Alt, which does nothing. */
        keys->state = byte == '[' || byte == 'O' ? KEYS_SEQUENCE : KEYS_PLAIN;
        return no_action;
    case KEYS_SEQUENCE:
        return continue_sequence(keys, byte);
    case KEYS_CONSOLE_FUNCTION:
        keys->state = KEYS_PLAIN;
        return byte == 'A' ? press(KEY_F1) : byte == 'B' ? press(KEY_F2) : no_action;
    }
    return no_action;
}

struct action terminal_keys_time_out(struct terminal_keys *keys)
{
    bool was_escape = keys->state == KEYS_ESCAPE;

    *keys = (struct terminal_keys){0};
    return was_escape ? press(KEY_ESC) : no_action;
}
