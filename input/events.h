/* Reads meaning into one device's events: whether a user is there, and what they ask for. */
#pragma once

#include "input/device_kind.h"
#include "show/action.h"

enum { CONTACTS_MAX = 10 };

enum activity {
    ACTIVITY_PRESS, /* of a key, a button or a finger */
    ACTIVITY_MOTION,
    ACTIVITY_RELEASE,
};

struct input_listener {
    void (*on_activity)(void *context, enum activity activity);
    void (*on_action)(void *context, struct action action); /* may be NULL: keys then stay unread */
    void *context;
};

struct contact {
    bool down;
    float x, y; /* 0 to 1 */
};

struct sense {
    const struct libevdev *evdev;
    enum pointing pointing;

    uint8_t held[KEY_CNT / 8];
    nanoseconds last_press;
    struct contact contacts[CONTACTS_MAX];
    unsigned held_contacts; /* a bit for each */

    int anchors[ABS_MT_SLOT]; /* where each axis was when it last counted as moving */
    int moved[2];             /* a mouse's counts in this report */
    int drift[2];             /* and since drift_start */
    nanoseconds drift_start;
};

/* Keys that are down count as pressed `now`. */
void sense_init(struct sense *sense, const struct libevdev *evdev, nanoseconds now);

/* The device's state must already reflect the event, as after libevdev_next_event(). */
void sense_event(struct sense *sense, const struct input_event *event, nanoseconds now,
                 const struct input_listener *listener);

bool sense_is_held(const struct sense *sense);

/* Takes whatever is down for stuck: it no longer counts as held, and does not repeat. */
void sense_forget_held(struct sense *sense);
