/* Where the fingers are on a touch panel, whichever protocol it speaks. */
#pragma once

#include <libevdev/libevdev.h>

#include "base/base.h"

/* Further fingers are ignored. */
enum { CONTACTS_MAX = 10 };

/* A finger, a pen or an absolute pointer. */
struct contact {
    bool down;
    float x, y; /* From 0 to 1 across and down the panel. */
};

/* The position on ABS_X and ABS_Y. The caller knows from the buttons whether it is down. */
struct contact contact_from_axes(const struct libevdev *evdev, bool down);

/* Type B multitouch: the contact in one of the device's slots. */
struct contact contact_from_slot(const struct libevdev *evdev, unsigned slot);

/*
 * Type A multitouch has no slots, and libevdev keeps no state for it. Each report lists every
 * finger that is down, in any order and with a SYN_MT_REPORT after each. This collects one report.
 * All zero is an empty one.
 */
struct type_a_report {
    struct contact contacts[CONTACTS_MAX];
    int count;
    bool all_lifted; /* BTN_TOUCH came up, so any position is only where the last finger left. */

    struct {
        float x, y;
        bool has_x, has_y;
        bool is_lifted;
    } next; /* The contact whose SYN_MT_REPORT is still to come. */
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

/* The axis's maximum less its minimum, in the device's units. */
double axis_range(const struct libevdev *evdev, unsigned axis);
