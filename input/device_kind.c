#include "input/device_kind.h"

#include "input/keymap.h"

static bool has_key(const struct libevdev *evdev, unsigned code)
{
    return libevdev_has_event_code(evdev, EV_KEY, code);
}

static bool has_axis(const struct libevdev *evdev, unsigned code)
{
    return libevdev_has_event_code(evdev, EV_ABS, code);
}

static bool has_any_key(const struct libevdev *evdev, unsigned first, unsigned last)
{
    for (unsigned code = first; code <= last; code++) {
        if (has_key(evdev, code))
            return true;
    }
    return false;
}

/* A tablet or a laptop has keys like these on the same node as its power button. */
static bool is_media_action(enum action_kind kind)
{
    return kind == ACTION_VOLUME || kind == ACTION_MUTE || kind == ACTION_PAUSE ||
           kind == ACTION_EXTINGUISH || kind == ACTION_HELP || kind == ACTION_MENU;
}

/* Returns whether the device has a key that does something in kmsfire, other than a media key. */
static bool has_bound_key(const struct libevdev *evdev)
{
    for (unsigned code = 0; code <= KEY_MAX; code++) {
        if (!has_key(evdev, code))
            continue;

        enum action_kind kind = keymap_action((struct keystroke){.code = code}).kind;
        if (kind != ACTION_NONE && !is_media_action(kind))
            return true;
    }
    return false;
}

static enum pointer_type pointer_type_of(const struct libevdev *evdev)
{
    bool has_position = has_axis(evdev, ABS_X) && has_axis(evdev, ABS_Y);
    bool is_direct = libevdev_has_property(evdev, INPUT_PROP_DIRECT);

    if (has_position && !is_direct && has_key(evdev, BTN_TOOL_FINGER) && has_key(evdev, BTN_LEFT))
        return POINTER_TOUCHPAD;
    if (has_axis(evdev, ABS_MT_POSITION_X) && has_axis(evdev, ABS_MT_POSITION_Y))
        return has_axis(evdev, ABS_MT_SLOT) ? POINTER_MULTITOUCH_B : POINTER_MULTITOUCH_A;
    /* INPUT_PROP_DIRECT is not required, because resistive panels such as the ADS7846 lack it. */
    if (has_position && (has_key(evdev, BTN_TOUCH) || has_key(evdev, BTN_LEFT)))
        return POINTER_ABSOLUTE;
    if (libevdev_has_event_code(evdev, EV_REL, REL_X))
        return POINTER_MOUSE;
    return has_any_key(evdev, BTN_JOYSTICK, BTN_THUMBR) ? POINTER_JOYSTICK : POINTER_NONE;
}

/*
 * A keyboard or an air mouse often has its power and sleep keys on a separate "System Control"
 * node. Only the bus tells that node from the machine's own button.
 */
static bool is_power_button(const struct libevdev *evdev, enum pointer_type pointer)
{
    int bus = libevdev_get_id_bustype(evdev);

    if (bus == BUS_USB || bus == BUS_BLUETOOTH)
        return false;
    if (pointer != POINTER_NONE || has_bound_key(evdev))
        return false;
    return has_key(evdev, KEY_POWER) || has_key(evdev, KEY_SLEEP);
}

static const char *name_of(const struct libevdev *evdev, const struct device_kind *kind)
{
    static const char *const pointer_names[] = {
        [POINTER_NONE] = "buttons",
        [POINTER_MOUSE] = "mouse",
        [POINTER_TOUCHPAD] = "touchpad",
        [POINTER_ABSOLUTE] = "absolute pointer",
        [POINTER_MULTITOUCH_A] = "touch screen",
        [POINTER_MULTITOUCH_B] = "touch screen",
        [POINTER_JOYSTICK] = "joystick",
    };

    if (kind->is_keyboard)
        return "keyboard";
    if (kind->is_power_button)
        return "power button";
    if (kind->keys == KEYS_OF_REMOTE)
        return "remote";
    if (kind->pointer == POINTER_ABSOLUTE && has_key(evdev, BTN_TOUCH))
        return "touch screen";
    return pointer_names[kind->pointer];
}

struct device_kind device_kind_of(const struct libevdev *evdev)
{
    struct device_kind kind = {.pointer = pointer_type_of(evdev)};
    bool has_controls = kind.pointer != POINTER_NONE || has_any_key(evdev, 0, KEY_MAX);

    if (libevdev_has_property(evdev, INPUT_PROP_ACCELEROMETER) ||
        (!has_controls && libevdev_has_event_type(evdev, EV_ABS)))
        return (struct device_kind){.name = "sensor", .skip_reason = "it moves without a user"};
    if (!has_controls) {
        kind.name = libevdev_has_event_type(evdev, EV_SW) ? "switch" : "other";
        kind.skip_reason = "it has no keys and does not point";
        return kind;
    }

    kind.is_cec = libevdev_get_id_bustype(evdev) == BUS_CEC;
    kind.is_keyboard = has_key(evdev, KEY_Q) && has_key(evdev, KEY_ESC) && !kind.is_cec;
    if (!kind.is_keyboard && (kind.is_cec || has_key(evdev, KEY_OK)))
        kind.keys = KEYS_OF_REMOTE;
    else if (kind.pointer == POINTER_JOYSTICK)
        kind.keys = KEYS_OF_GAMEPAD;
    kind.is_power_button = is_power_button(evdev, kind.pointer);
    kind.name = name_of(evdev, &kind);
    return kind;
}
