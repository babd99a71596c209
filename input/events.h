/*
 * Decodes one device's evdev events into two things. Activity only says that a user is there, and
 * is what the screensaver watches. An action says what the user asks for.
 */
#pragma once

#include "input/action.h"
#include "input/contacts.h"
#include "input/device_kind.h"
#include "input/touch_map.h"

enum activity {
    ACTIVITY_PRESS,   /* A key, a button or a finger went down. */
    ACTIVITY_MOTION,  /* A pointer or a stick moved further than it does by itself. */
    ACTIVITY_RELEASE, /* A key, a button or a finger came up. */
};

struct input_listener {
    void (*on_activity)(void *context, enum activity activity);
    void (*on_action)(void *context, struct action action); /* NULL asks for no actions. */
    void *context;
};

/* Passes the action on, unless it is ACTION_NONE or the listener wants no actions. */
void input_listener_act(const struct input_listener *listener, struct action action);

struct event_decoder {
    const struct libevdev *evdev; /* The device owns the libevdev state. */
    enum pointer_type pointer;
    enum key_device keys;
    struct touch_map touch_map; /* The map applies to ACTION_POINT, and starts as the identity. */

    bool held_keys[KEY_CNT];
    bool held_contacts[CONTACTS_MAX];
    nanoseconds last_press;
    struct contact contacts[CONTACTS_MAX]; /* Each SYN_REPORT updates the contacts. */
    struct type_a_report type_a;           /* A type A panel's events collect here until then. */

    int axis_origins[ABS_MT_SLOT]; /* Each axis last counted as motion at this value. */
    int report_motion[2];          /* REL_X and REL_Y add up here until the next SYN_REPORT. */
    int window_motion[2];          /* The same counts add up here from window_start on. */
    nanoseconds window_start;
};

/* Keys that are down already count as pressed `now`. */
void event_decoder_init(struct event_decoder *decoder, const struct libevdev *evdev,
                        nanoseconds now);

/* The libevdev state must already include the event, as it does after libevdev_next_event(). */
void event_decoder_feed(struct event_decoder *decoder, const struct input_event *event,
                        nanoseconds now, const struct input_listener *listener);

/* Returns whether any key, button or finger is down. */
bool event_decoder_any_held(const struct event_decoder *decoder);

/* Treats whatever is down as stuck: it no longer counts as held, and does not repeat. */
void event_decoder_forget_held(struct event_decoder *decoder);
