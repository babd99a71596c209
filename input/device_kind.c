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

static bool has_bound_key(const struct libevdev *evdev)
{
    for (unsigned code = 0; code <= KEY_MAX; code++) {
        if (has_key(evdev, code) && keymap_action((struct keystroke){.code = code}).kind)
            return true;
    }
    return false;
}

static enum pointing pointing_of(const struct libevdev *evdev)
{
    bool has_position = has_axis(evdev, ABS_X) && has_axis(evdev, ABS_Y);
    bool is_direct = libevdev_has_property(evdev, INPUT_PROP_DIRECT);

    if (has_position && !is_direct && has_key(evdev, BTN_TOOL_FINGER) && has_key(evdev, BTN_LEFT))
        return POINTS_TOUCHPAD;
    if (has_axis(evdev, ABS_MT_SLOT) && has_axis(evdev, ABS_MT_POSITION_X) &&
        has_axis(evdev, ABS_MT_POSITION_Y))
        return POINTS_MULTITOUCH;
    /* Not INPUT_PROP_DIRECT: resistive panels such as the ADS7846 lack it. */
    if (has_position && (has_key(evdev, BTN_TOUCH) || has_key(evdev, BTN_LEFT)))
        return POINTS_ABSOLUTE;
    if (libevdev_has_event_code(evdev, EV_REL, REL_X))
        return POINTS_MOUSE;
    return has_any_key(evdev, BTN_JOYSTICK, BTN_THUMBR) ? POINTS_JOYSTICK : POINTS_NOT;
}

static const char *kind_of(const struct libevdev *evdev, const struct device_kind *traits)
{
    static const char *const by_pointing[] = {
        "buttons", "mouse", "touchpad", "absolute pointer", "touch screen", "joystick",
    };

    if (traits->is_keyboard)
        return "keyboard";
    if (traits->is_power_button)
        return "power button";
    if (traits->is_cec || has_key(evdev, KEY_OK))
        return "remote";
    if (traits->pointing == POINTS_ABSOLUTE && has_key(evdev, BTN_TOUCH))
        return "touch screen";
    return by_pointing[traits->pointing];
}

struct device_kind device_kind_of(const struct libevdev *evdev)
{
    struct device_kind traits = {.pointing = pointing_of(evdev)};
    bool is_mute = !traits.pointing && !has_any_key(evdev, 0, KEY_MAX);

    if (libevdev_has_property(evdev, INPUT_PROP_ACCELEROMETER) ||
        (is_mute && libevdev_has_event_type(evdev, EV_ABS)))
        return (struct device_kind){"sensor", .skip_reason = "it moves without a user"};
    if (is_mute)
        return (struct device_kind){libevdev_has_event_type(evdev, EV_SW) ? "switch" : "other",
                                    .skip_reason = "it has no keys and does not point"};

    traits.is_cec = libevdev_get_id_bustype(evdev) == BUS_CEC;
    traits.is_keyboard = has_key(evdev, KEY_Q) && has_key(evdev, KEY_ESC) && !traits.is_cec;
    traits.is_power_button = !traits.pointing && !has_bound_key(evdev) &&
                             (has_key(evdev, KEY_POWER) || has_key(evdev, KEY_SLEEP));
    traits.kind = kind_of(evdev, &traits);
    return traits;
}
