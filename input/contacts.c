#include "input/contacts.h"

#include <math.h>
#include <string.h>

double axis_range(const struct libevdev *evdev, unsigned axis)
{
    return (double)libevdev_get_abs_maximum(evdev, axis) - libevdev_get_abs_minimum(evdev, axis);
}

/* Maps the axis's range to 0 to 1. Devices do report values outside their range. */
static float normalise(const struct libevdev *evdev, unsigned axis, int value)
{
    double offset = (double)value - libevdev_get_abs_minimum(evdev, axis);

    return clamp_float((float)(offset / axis_range(evdev, axis)), 0, 1);
}

struct contact contact_from_axes(const struct libevdev *evdev, bool down)
{
    return (struct contact){
        .down = down,
        .x = normalise(evdev, ABS_X, libevdev_get_event_value(evdev, EV_ABS, ABS_X)),
        .y = normalise(evdev, ABS_Y, libevdev_get_event_value(evdev, EV_ABS, ABS_Y)),
    };
}

struct contact contact_from_slot(const struct libevdev *evdev, unsigned slot)
{
    int x = libevdev_get_slot_value(evdev, slot, ABS_MT_POSITION_X);
    int y = libevdev_get_slot_value(evdev, slot, ABS_MT_POSITION_Y);

    return (struct contact){
        .down = libevdev_get_slot_value(evdev, slot, ABS_MT_TRACKING_ID) >= 0,
        .x = normalise(evdev, ABS_MT_POSITION_X, x),
        .y = normalise(evdev, ABS_MT_POSITION_Y, y),
    };
}

static void finish_contact(struct type_a_report *report)
{
    bool is_down = report->next.has_x && report->next.has_y && !report->next.is_lifted;

    if (is_down && report->count < CONTACTS_MAX) {
        report->contacts[report->count++] =
            (struct contact){.down = true, .x = report->next.x, .y = report->next.y};
    }
    memset(&report->next, 0, sizeof report->next);
}

/* Most drivers leave a lifted finger out. Some list it once more, with no size, pressure or id. */
static bool marks_a_lift(unsigned axis, int value)
{
    if (axis == ABS_MT_TOUCH_MAJOR || axis == ABS_MT_PRESSURE)
        return value == 0;
    return axis == ABS_MT_TRACKING_ID && value < 0;
}

void type_a_report_add(struct type_a_report *report, const struct libevdev *evdev,
                       const struct input_event *event)
{
    if (event->type == EV_SYN) {
        finish_contact(report);
    } else if (event->type == EV_KEY && event->code == BTN_TOUCH) {
        report->all_lifted = event->value == 0;
    } else if (event->type == EV_ABS && event->code == ABS_MT_POSITION_X) {
        report->next.x = normalise(evdev, event->code, event->value);
        report->next.has_x = true;
    } else if (event->type == EV_ABS && event->code == ABS_MT_POSITION_Y) {
        report->next.y = normalise(evdev, event->code, event->value);
        report->next.has_y = true;
    } else if (event->type == EV_ABS && marks_a_lift(event->code, event->value)) {
        report->next.is_lifted = true;
    }
}

/*
 * Returns the squared distance that the finger would have moved. A free slot costs more than any
 * move.
 */
static float cost_of_slot(struct contact previous, struct contact finger)
{
    float dx = finger.x - previous.x, dy = finger.y - previous.y;

    return previous.down ? dx * dx + dy * dy : 3;
}

/* The matching is greedy: each round takes the cheapest pair of a finger and a slot left. */
void type_a_report_to_slots(const struct type_a_report *report,
                            const struct contact previous[CONTACTS_MAX],
                            struct contact slots[CONTACTS_MAX])
{
    struct contact unplaced[CONTACTS_MAX];

    memcpy(unplaced, report->contacts, sizeof unplaced);
    memset(slots, 0, CONTACTS_MAX * sizeof *slots);
    for (int left = report->all_lifted ? 0 : report->count; left > 0; left--) {
        float best_cost = INFINITY;
        int best_finger = 0, best_slot = 0;

        for (int finger = 0; finger < left; finger++) {
            for (int slot = 0; slot < CONTACTS_MAX; slot++) {
                float cost = cost_of_slot(previous[slot], unplaced[finger]);
                if (!slots[slot].down && cost < best_cost) {
                    best_cost = cost;
                    best_finger = finger;
                    best_slot = slot;
                }
            }
        }
        slots[best_slot] = unplaced[best_finger];
        unplaced[best_finger] = unplaced[left - 1];
    }
}
