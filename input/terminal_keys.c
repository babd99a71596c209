#include "input/terminal_keys.h"

#include <ctype.h>
#include <linux/input-event-codes.h>

#include "input/keymap.h"

enum { ESCAPE = 0x1b, CONTROL_C = 0x03, LARGEST_NUMBER = 9999 };

static const struct action nothing = {.kind = ACTION_NONE};

static struct action press(unsigned code)
{
    return keymap_action((struct keystroke){.code = code});
}

static struct action plain_key(uint8_t byte)
{
    static const uint8_t codes[128] = {
        [' '] = KEY_SPACE, ['\r'] = KEY_ENTER, ['\n'] = KEY_ENTER, ['\t'] = KEY_TAB,
        ['c'] = KEY_C,     ['h'] = KEY_H,      ['p'] = KEY_P,      ['q'] = KEY_Q,
        ['r'] = KEY_R,     ['v'] = KEY_V,      ['x'] = KEY_X,
    };

    if (byte == CONTROL_C)
        return keymap_action((struct keystroke){KEY_C, .control = true});
    if (byte >= '1' && byte <= '9')
        return press(KEY_1 + byte - '1');
    return byte < COUNT(codes) ? press(codes[tolower(byte)]) : nothing;
}

/* xterm's SGR report: button, column, row; M while down. */
static struct action mouse_report(const struct terminal_keys *keys, uint8_t final)
{
    enum { WHEEL = 64 };

    if (final != 'M' || keys->numbers[0] & WHEEL)
        return nothing;
    return (struct action){ACTION_POINT, .x = (float)(keys->numbers[1] - 1),
                           .y = (float)(keys->numbers[2] - 1), .pressed = true};
}

static struct action finish_sequence(const struct terminal_keys *keys, uint8_t final)
{
    static const unsigned arrows[] = {KEY_UP, KEY_DOWN, KEY_RIGHT, KEY_LEFT};

    if (keys->is_mouse)
        return mouse_report(keys, final);
    if (final >= 'A' && final <= 'D')
        return keymap_action(
            (struct keystroke){arrows[final - 'A'], .shift = keys->numbers[1] == 2});
    if (final >= 'a' && final <= 'd') /* rxvt's shifted arrows */
        return keymap_action((struct keystroke){arrows[final - 'a'], .shift = true});
    return final == 'P' || (final == '~' && keys->numbers[0] == 11) ? press(KEY_F1) : nothing;
}

static struct action continue_sequence(struct terminal_keys *keys, uint8_t byte)
{
    int *number = &keys->numbers[keys->number_at];

    if (isdigit(byte)) {
        *number = min_int(*number * 10 + byte - '0', LARGEST_NUMBER);
    } else if (byte == ';') {
        keys->number_at = min_int(keys->number_at + 1, COUNT(keys->numbers) - 1);
    } else if (byte == '<') {
        keys->is_mouse = true;
    } else if (byte == '[') {
        keys->state = KEYS_CONSOLE_FUNCTION;
    } else if (byte >= '@') {
        keys->state = KEYS_PLAIN;
        return finish_sequence(keys, byte);
    }
    return nothing;
}

struct action terminal_keys_feed(struct terminal_keys *keys, uint8_t byte)
{
    if (byte == ESCAPE) {
        struct action earlier_escape = terminal_keys_time_out(keys);
        keys->state = KEYS_ESCAPE;
        return earlier_escape;
    }
    if (byte < ' ') /* Ctrl+C works in the middle of anything */
        keys->state = KEYS_PLAIN;

    switch (keys->state) {
    case KEYS_PLAIN:
        return plain_key(byte);
    case KEYS_ESCAPE: /* anything else is Alt and a key */
        keys->state = byte == '[' || byte == 'O' ? KEYS_SEQUENCE : KEYS_PLAIN;
        return nothing;
    case KEYS_SEQUENCE:
        return continue_sequence(keys, byte);
    case KEYS_CONSOLE_FUNCTION:
        keys->state = KEYS_PLAIN;
        return byte == 'A' ? press(KEY_F1) : nothing;
    }
    return nothing;
}

struct action terminal_keys_time_out(struct terminal_keys *keys)
{
    bool was_escape = keys->state == KEYS_ESCAPE;

    *keys = (struct terminal_keys){0};
    return was_escape ? press(KEY_ESC) : nothing;
}
