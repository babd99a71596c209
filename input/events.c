#include "input/events.h"

#include <stdlib.h>
#include <string.h>

#include "input/keymap.h"

enum { KEY_RELEASED, KEY_PRESSED, KEY_REPEATED };

/* A mouse must get this far within the window; a trembling one does not. */
enum { MOUSE_COUNTS = 8 };
static const nanoseconds MOUSE_WINDOW = 250 * MILLISECOND;

static const float PIXELS_A_COUNT = 0.25f;
static const float PIXELS_A_TOUCHPAD = 320;

/* These say what hovers over a pad, not that anything is pressed. */
static bool is_tool(unsigned code)
{
    return code >= BTN_DIGI && code <= BTN_TOOL_QUADTAP && code != BTN_TOUCH;
}

static bool holds(const struct sense *sense, unsigned code)
{
    return sense->held[code / 8] >> code % 8 & 1;
}

static void hold(struct sense *sense, unsigned code, bool down)
{
    sense->held[code / 8] = (sense->held[code / 8] & ~(1u << code % 8)) | (unsigned)down
                                                                              << code % 8;
}

void sense_init(struct sense *sense, const struct libevdev *evdev, nanoseconds now)
{
    *sense = (struct sense){evdev, device_kind_of(evdev).pointing, .last_press = now};
    for (unsigned code = 0; code <= KEY_MAX; code++)
        hold(sense, code, !is_tool(code) && libevdev_get_event_value(evdev, EV_KEY, code));
    for (unsigned axis = 0; axis < COUNT(sense->anchors); axis++)
        sense->anchors[axis] = libevdev_get_event_value(evdev, EV_ABS, axis);
}

bool sense_is_held(const struct sense *sense)
{
    static const uint8_t none[sizeof sense->held];

    return sense->held_contacts || memcmp(sense->held, none, sizeof none) != 0;
}

void sense_forget_held(struct sense *sense)
{
    memset(sense->held, 0, sizeof sense->held);
    sense->held_contacts = 0;
}

static void act(const struct input_listener *listener, struct action action)
{
    if (listener->on_action && action.kind != ACTION_NONE)
        listener->on_action(listener->context, action);
}

static void notice_change(struct sense *sense, bool down, nanoseconds now,
                          const struct input_listener *listener)
{
    if (down)
        sense->last_press = now;
    listener->on_activity(listener->context, down ? ACTIVITY_PRESS : ACTIVITY_RELEASE);
}

static void sense_key(struct sense *sense, unsigned code, int value, nanoseconds now,
                      const struct input_listener *listener)
{
    if (code > KEY_MAX || is_tool(code))
        return;
    /* Repeats are no activity, or a stuck key would keep the screensaver off for ever. */
    if (value != KEY_REPEATED) {
        hold(sense, code, value == KEY_PRESSED);
        notice_change(sense, value == KEY_PRESSED, now, listener);
    }
    if (listener->on_action && holds(sense, code))
        act(listener, keymap_action((struct keystroke){
                          .code = code,
                          .shift = holds(sense, KEY_LEFTSHIFT) || holds(sense, KEY_RIGHTSHIFT),
                          .control = holds(sense, KEY_LEFTCTRL) || holds(sense, KEY_RIGHTCTRL),
                          .alt = holds(sense, KEY_LEFTALT) || holds(sense, KEY_RIGHTALT),
                          .repeated = value == KEY_REPEATED,
                      }));
}

static bool mouse_has_moved(struct sense *sense, unsigned axis, int counts, nanoseconds now)
{
    if (axis != REL_X && axis != REL_Y)
        return axis == REL_WHEEL || axis == REL_HWHEEL || axis == REL_DIAL;
    if (now - sense->drift_start > MOUSE_WINDOW) {
        sense->drift_start = now;
        sense->drift[REL_X] = sense->drift[REL_Y] = 0;
    }
    counts = clamp_int(counts, -1000, 1000);
    sense->moved[axis] += counts;
    sense->drift[axis] += counts;
    return abs(sense->drift[axis]) >= MOUSE_COUNTS;
}

static double range_of(const struct libevdev *evdev, unsigned axis)
{
    return (double)libevdev_get_abs_maximum(evdev, axis) - libevdev_get_abs_minimum(evdev, axis);
}

static bool axis_has_moved(struct sense *sense, unsigned axis, int value)
{
    bool is_stick = sense->pointing == POINTS_JOYSTICK;

    if (axis >= COUNT(sense->anchors) || (!is_stick && (!sense->pointing || axis > ABS_Y)))
        return false;

    double range = range_of(sense->evdev, axis);
    double noise = is_stick ? range / 5 : range / 200 + 2;
    if ((double)llabs((long long)value - sense->anchors[axis]) <= noise)
        return false;
    sense->anchors[axis] = value;
    return true;
}

static float position(const struct libevdev *evdev, unsigned axis, int value)
{
    double along = (double)value - libevdev_get_abs_minimum(evdev, axis);

    return clamp_float((float)(along / range_of(evdev, axis)), 0, 1);
}

static struct contact read_slot(const struct libevdev *evdev, unsigned slot)
{
    return (struct contact){
        libevdev_get_slot_value(evdev, slot, ABS_MT_TRACKING_ID) >= 0,
        position(evdev, ABS_MT_POSITION_X, libevdev_get_slot_value(evdev, slot, ABS_MT_POSITION_X)),
        position(evdev, ABS_MT_POSITION_Y, libevdev_get_slot_value(evdev, slot, ABS_MT_POSITION_Y)),
    };
}

static struct contact read_pointer(const struct libevdev *evdev, bool down)
{
    return (struct contact){down,
                            position(evdev, ABS_X, libevdev_get_event_value(evdev, EV_ABS, ABS_X)),
                            position(evdev, ABS_Y, libevdev_get_event_value(evdev, EV_ABS, ABS_Y))};
}

/* A contact that has only just come down has not moved, wherever the last one ended. */
static struct action follow(struct contact *known, struct contact now)
{
    struct action action = {ACTION_POINT, .x = now.x, .y = now.y, .pressed = now.down};

    if (known->down && now.down) {
        action.dx = now.x - known->x;
        action.dy = now.y - known->y;
    } else if (!now.down && (known->down || (now.x == known->x && now.y == known->y))) {
        action.kind = ACTION_NONE;
    }
    *known = now;
    return action;
}

static void report_touches(struct sense *sense, nanoseconds now,
                           const struct input_listener *listener)
{
    for (int slot = 0; slot < min_int(libevdev_get_num_slots(sense->evdev), CONTACTS_MAX); slot++) {
        struct contact contact = read_slot(sense->evdev, slot);

        if (contact.down != sense->contacts[slot].down) {
            sense->held_contacts = (sense->held_contacts & ~(1u << slot)) | contact.down << slot;
            notice_change(sense, contact.down, now, listener);
        }
        struct action action = follow(&sense->contacts[slot], contact);
        if (contact.down)
            act(listener, action);
    }
}

static void report_mouse(struct sense *sense, float dx, float dy,
                         const struct input_listener *listener)
{
    bool pressed = holds(sense, BTN_LEFT);

    if (pressed || dx != 0 || dy != 0)
        act(listener, (struct action){ACTION_MOUSE, .dx = dx, .dy = dy, .pressed = pressed});
}

static void report(struct sense *sense, nanoseconds now, const struct input_listener *listener)
{
    bool touching = holds(sense, BTN_TOUCH);

    if (sense->pointing == POINTS_MULTITOUCH) {
        report_touches(sense, now, listener);
    } else if (sense->pointing == POINTS_ABSOLUTE) {
        bool down = touching || holds(sense, BTN_LEFT);
        act(listener, follow(sense->contacts, read_pointer(sense->evdev, down)));
    } else if (sense->pointing == POINTS_TOUCHPAD) {
        struct action slide = follow(sense->contacts, read_pointer(sense->evdev, touching));
        report_mouse(sense, slide.dx * PIXELS_A_TOUCHPAD, slide.dy * PIXELS_A_TOUCHPAD, listener);
    } else if (sense->pointing == POINTS_MOUSE) {
        report_mouse(sense, (float)sense->moved[REL_X] * PIXELS_A_COUNT,
                     (float)sense->moved[REL_Y] * PIXELS_A_COUNT, listener);
    }
    sense->moved[REL_X] = sense->moved[REL_Y] = 0;
}

void sense_event(struct sense *sense, const struct input_event *event, nanoseconds now,
                 const struct input_listener *listener)
{
    if (event->type == EV_KEY)
        sense_key(sense, event->code, event->value, now, listener);
    else if (event->type == EV_SYN && event->code == SYN_REPORT)
        report(sense, now, listener);
    else if ((event->type == EV_REL && mouse_has_moved(sense, event->code, event->value, now)) ||
             (event->type == EV_ABS && axis_has_moved(sense, event->code, event->value)))
        listener->on_activity(listener->context, ACTIVITY_MOTION);
}
