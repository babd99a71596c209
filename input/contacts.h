/* Where the fingers are on a touch panel, whichever protocol it speaks. */
#pragma once

#include <libevdev/libevdev.h>

#include "base/base.h"

/* Any further fingers are ignored. */
enum { CONTACTS_MAX = 10 };

/* A contact is a finger, a pen or an absolute pointer. */
struct contact {
    bool down;
    float x, y; /* The position runs from 0 to 1 across and down the panel. */
};

/* Reads ABS_X and ABS_Y. The caller knows from the buttons whether the contact is down. */
struct contact contact_from_axes(const struct libevdev *evdev, bool down);

/* Reads one slot of a type B multitouch device. */
struct contact contact_from_slot(const struct libevdev *evdev, unsigned slot);

/*
 * Type A multitouch has no slots, and libevdev keeps no state for it. Each report lists every
 * finger that is down, in any order and with a SYN_MT_REPORT after each. A zeroed struct is ready
 * to collect one report.
 */
struct type_a_report {
    struct contact contacts[CONTACTS_MAX];
    int count;
    bool all_lifted; /* BTN_TOUCH came up, so any position is only where the last finger left. */

    struct {
        float x, y;
        bool has_x, has_y;
        bool is_lifted;
    } next; /* This contact's SYN_MT_REPORT is still to come. */
};

/* Takes each event of the report, including the SYN_REPORT that ends it. */
void type_a_report_add(struct type_a_report *report, const struct libevdev *evdev,
                       const struct input_event *event);

/*
 * Gives a finished report the slots that type B has. A finger stays in the slot in which it was in
 * `previous`, and a new one takes a free slot.
 */
void type_a_report_to_slots(const struct type_a_report *report,
                            const struct contact previous[CONTACTS_MAX],
                            struct contact slots[CONTACTS_MAX]);

/* Returns the axis's maximum less its minimum, in the device's units. */
double axis_range(const struct libevdev *evdev, unsigned axis);
