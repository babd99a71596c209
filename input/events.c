#include "input/events.h"

#include <stdlib.h>
#include <string.h>

#include "input/keymap.h"

/* An EV_KEY event has one of these values. */
enum { KEY_RELEASED, KEY_PRESSED, KEY_REPEATED };

/* A mouse counts as moved if it travels this far within the window. One that jitters does not. */
enum { MOUSE_THRESHOLD_COUNTS = 8 };
static const nanoseconds MOUSE_WINDOW = 250 * MILLISECOND;

/* One event moves a mouse at most this far, which keeps the sums from overflowing. */
enum { MOUSE_EVENT_COUNTS_MAX = 1000 };

static const float FRAME_PIXELS_PER_COUNT = 0.25f;
static const float FRAME_PIXELS_PER_TOUCHPAD = 320;

/* The BTN_TOOL codes say what is near the surface, not that anything is pressed. */
static bool is_tool(unsigned code)
{
    return code >= BTN_DIGI && code <= BTN_TOOL_QUADTAP && code != BTN_TOUCH;
}

void event_decoder_init(struct event_decoder *decoder, const struct libevdev *evdev,
                        nanoseconds now)
{
    *decoder = (struct event_decoder){
        .evdev = evdev,
        .pointer = device_kind_of(evdev).pointer,
        .keys = device_kind_of(evdev).keys,
        .touch_map = TOUCH_MAP_IDENTITY,
        .last_press = now,
    };
    for (unsigned code = 0; code <= KEY_MAX; code++)
        decoder->held_keys[code] = !is_tool(code) && libevdev_get_event_value(evdev, EV_KEY, code);
    for (unsigned axis = 0; axis < COUNT(decoder->axis_origins); axis++)
        decoder->axis_origins[axis] = libevdev_get_event_value(evdev, EV_ABS, axis);
}

bool event_decoder_any_held(const struct event_decoder *decoder)
{
    return memchr(decoder->held_keys, true, sizeof decoder->held_keys) ||
           memchr(decoder->held_contacts, true, sizeof decoder->held_contacts);
}

void event_decoder_forget_held(struct event_decoder *decoder)
{
    memset(decoder->held_keys, 0, sizeof decoder->held_keys);
    memset(decoder->held_contacts, 0, sizeof decoder->held_contacts);
}

void input_listener_act(const struct input_listener *listener, struct action action)
{
    if (listener->on_action && action.kind != ACTION_NONE)
        listener->on_action(listener->context, action);
}

static void emit_press_or_release(struct event_decoder *decoder, bool down, nanoseconds now,
                                  const struct input_listener *listener)
{
    if (down)
        decoder->last_press = now;
    listener->on_activity(listener->context, down ? ACTIVITY_PRESS : ACTIVITY_RELEASE);
}

static void decode_key(struct event_decoder *decoder, unsigned code, int value, nanoseconds now,
                       const struct input_listener *listener)
{
    if (code > KEY_MAX || is_tool(code))
        return;
    /* Repeats are not activity, or a stuck key would keep the screensaver off for ever. */
    if (value != KEY_REPEATED) {
        decoder->held_keys[code] = value == KEY_PRESSED;
        emit_press_or_release(decoder, value == KEY_PRESSED, now, listener);
    }
    if (!listener->on_action || !decoder->held_keys[code])
        return;

    struct keystroke key = {
        .code = code,
        .device = decoder->keys,
        .shift = decoder->held_keys[KEY_LEFTSHIFT] || decoder->held_keys[KEY_RIGHTSHIFT],
        .control = decoder->held_keys[KEY_LEFTCTRL] || decoder->held_keys[KEY_RIGHTCTRL],
        .alt = decoder->held_keys[KEY_LEFTALT] || decoder->held_keys[KEY_RIGHTALT],
        .repeated = value == KEY_REPEATED,
    };
    input_listener_act(listener, keymap_action(key));
}

static void decode_relative_axis(struct event_decoder *decoder, unsigned axis, int value,
                                 nanoseconds now, const struct input_listener *listener)
{
    if (axis == REL_WHEEL || axis == REL_HWHEEL || axis == REL_DIAL)
        listener->on_activity(listener->context, ACTIVITY_MOTION);
    if (axis != REL_X && axis != REL_Y)
        return;

    if (now - decoder->window_start > MOUSE_WINDOW) {
        decoder->window_start = now;
        decoder->window_motion[REL_X] = decoder->window_motion[REL_Y] = 0;
    }
    int counts = clamp_int(value, -MOUSE_EVENT_COUNTS_MAX, MOUSE_EVENT_COUNTS_MAX);
    decoder->report_motion[axis] += counts;
    decoder->window_motion[axis] += counts;
    if (abs(decoder->window_motion[axis]) >= MOUSE_THRESHOLD_COUNTS)
        listener->on_activity(listener->context, ACTIVITY_MOTION);
}

/* Most gamepads report their D-pad as a "hat": two axes that are -1, 0 or 1. */
static void decode_hat(unsigned axis, int value, const struct input_listener *listener)
{
    struct keystroke key = {.device = KEYS_OF_GAMEPAD};

    if (axis == ABS_HAT0X)
        key.code = value < 0 ? BTN_DPAD_LEFT : BTN_DPAD_RIGHT;
    else
        key.code = value < 0 ? BTN_DPAD_UP : BTN_DPAD_DOWN;
    if (value)
        input_listener_act(listener, keymap_action(key));
}

/* Every axis of a joystick can show a user. Of other pointers, only the position does. */
static void decode_absolute_axis(struct event_decoder *decoder, unsigned axis, int value,
                                 const struct input_listener *listener)
{
    bool is_joystick = decoder->pointer == POINTER_JOYSTICK;

    if (decoder->pointer == POINTER_NONE || axis >= COUNT(decoder->axis_origins))
        return;
    if (!is_joystick && axis != ABS_X && axis != ABS_Y)
        return;

    /* A stick at rest wanders much further than a pen or a tablet does. */
    double range = axis_range(decoder->evdev, axis);
    double dead_zone = is_joystick ? range / 5 : range / 200 + 2;
    if ((double)llabs((long long)value - decoder->axis_origins[axis]) <= dead_zone)
        return;
    decoder->axis_origins[axis] = value;
    listener->on_activity(listener->context, ACTIVITY_MOTION);
    if (axis == ABS_HAT0X || axis == ABS_HAT0Y)
        decode_hat(axis, value, listener);
}

/*
 * Stores the contact's new state, and returns the action that the change amounts to. Only a drag
 * has a dx and dy: a contact that has just come down has not moved, wherever the last one ended.
 */
static struct action update_contact(struct contact *stored, struct contact latest)
{
    struct action action = {
        .kind = ACTION_POINT, .x = latest.x, .y = latest.y, .pressed = latest.down};
    bool has_moved = latest.x != stored->x || latest.y != stored->y;
    bool is_hovering = !latest.down && !stored->down && has_moved;

    if (!latest.down && !is_hovering)
        action.kind = ACTION_NONE;
    if (latest.down && stored->down) {
        action.dx = latest.x - stored->x;
        action.dy = latest.y - stored->y;
    }
    *stored = latest;
    return action;
}

/* Reports one finger of a multitouch panel, which need not have a BTN_TOUCH to say it is down. */
static void emit_touch(struct event_decoder *decoder, int slot, struct contact contact,
                       nanoseconds now, const struct input_listener *listener)
{
    if (contact.down != decoder->contacts[slot].down) {
        decoder->held_contacts[slot] = contact.down;
        emit_press_or_release(decoder, contact.down, now, listener);
    }
    struct action action = update_contact(&decoder->contacts[slot], contact);
    if (contact.down)
        input_listener_act(listener, touch_map_apply(&decoder->touch_map, action));
}

static void decode_type_a(struct event_decoder *decoder, const struct input_event *event,
                          nanoseconds now, const struct input_listener *listener)
{
    struct contact slots[CONTACTS_MAX];

    type_a_report_add(&decoder->type_a, decoder->evdev, event);
    if (event->type != EV_SYN || event->code == SYN_MT_REPORT)
        return;
    /* The lift may be among the dropped events. A finger that is still down is reported again. */
    if (event->code == SYN_DROPPED)
        decoder->type_a.all_lifted = true;

    type_a_report_to_slots(&decoder->type_a, decoder->contacts, slots);
    decoder->type_a = (struct type_a_report){0};
    for (int slot = 0; slot < CONTACTS_MAX; slot++)
        emit_touch(decoder, slot, slots[slot], now, listener);
}

static void emit_mouse(const struct event_decoder *decoder, float dx, float dy,
                       const struct input_listener *listener)
{
    bool pressed = decoder->held_keys[BTN_LEFT];
    struct action action = {.kind = ACTION_MOUSE, .dx = dx, .dy = dy, .pressed = pressed};

    if (pressed || dx != 0 || dy != 0)
        input_listener_act(listener, action);
}

/* SYN_REPORT ends a group of events that belong together, so only now is a position whole. */
static void decode_report(struct event_decoder *decoder, nanoseconds now,
                          const struct input_listener *listener)
{
    const struct libevdev *evdev = decoder->evdev;
    bool touching = decoder->held_keys[BTN_TOUCH];

    if (decoder->pointer == POINTER_MULTITOUCH_B) {
        for (int slot = 0; slot < min_int(libevdev_get_num_slots(evdev), CONTACTS_MAX); slot++)
            emit_touch(decoder, slot, contact_from_slot(evdev, slot), now, listener);
    } else if (decoder->pointer == POINTER_ABSOLUTE) {
        struct contact contact = contact_from_axes(evdev, touching || decoder->held_keys[BTN_LEFT]);
        struct action point = update_contact(&decoder->contacts[0], contact);
        input_listener_act(listener, touch_map_apply(&decoder->touch_map, point));
    } else if (decoder->pointer == POINTER_TOUCHPAD) {
        struct contact contact = contact_from_axes(evdev, touching);
        struct action slide = update_contact(&decoder->contacts[0], contact);
        emit_mouse(decoder, slide.dx * FRAME_PIXELS_PER_TOUCHPAD,
                   slide.dy * FRAME_PIXELS_PER_TOUCHPAD, listener);
    } else if (decoder->pointer == POINTER_MOUSE) {
        emit_mouse(decoder, (float)decoder->report_motion[REL_X] * FRAME_PIXELS_PER_COUNT,
                   (float)decoder->report_motion[REL_Y] * FRAME_PIXELS_PER_COUNT, listener);
    }
    decoder->report_motion[REL_X] = decoder->report_motion[REL_Y] = 0;
}

void event_decoder_feed(struct event_decoder *decoder, const struct input_event *event,
                        nanoseconds now, const struct input_listener *listener)
{
    if (event->type == EV_KEY)
        decode_key(decoder, event->code, event->value, now, listener);
    else if (event->type == EV_REL)
        decode_relative_axis(decoder, event->code, event->value, now, listener);
    else if (event->type == EV_ABS)
        decode_absolute_axis(decoder, event->code, event->value, listener);
    else if (event->type == EV_SYN && event->code == SYN_REPORT)
        decode_report(decoder, now, listener);

    if (decoder->pointer == POINTER_MULTITOUCH_A)
        decode_type_a(decoder, event, now, listener);
}
