#include "input/contacts.h"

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
