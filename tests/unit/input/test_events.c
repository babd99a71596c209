#include "tests/unit/support/support.h"

#include "input/events.h"
#include "input/key_table.h"

static struct libevdev *evdev;
static struct event_decoder decoder;
static nanoseconds now;
static int activity_count;
static struct action last_action;

struct codes {
    unsigned keys[5], axes[3]; /* Each list ends at the first 0. */
    bool has_position, is_relative;
};

static void create(struct codes codes, int bus)
{
    const struct input_absinfo range = {.maximum = 1000};

    evdev = libevdev_new();
    libevdev_set_id_bustype(evdev, bus);
    for (const unsigned *key = codes.keys; *key; key++)
        libevdev_enable_event_code(evdev, EV_KEY, *key, NULL);
    for (const unsigned *axis = codes.axes; *axis; axis++)
        libevdev_enable_event_code(evdev, EV_ABS, *axis, &range);
    for (unsigned axis = 0; axis < 2; axis++) {
        if (codes.has_position)
            libevdev_enable_event_code(evdev, EV_ABS, axis, &range);
        if (codes.is_relative)
            libevdev_enable_event_code(evdev, EV_REL, axis, NULL);
    }
    event_decoder_init(&decoder, evdev, now);
}

static void destroy(void)
{
    libevdev_free(evdev);
}

static void count_activity(void *context, enum activity activity)
{
    (void)context;
    activity_count += activity != ACTIVITY_RELEASE;
}

static void record_action(void *context, struct action action)
{
    (void)context;
    last_action = action;
}

/* Sends one event and its SYN_REPORT, 100 ms after the last. */
static void send(uint16_t type, uint16_t code, int value)
{
    const struct input_listener listener = {.on_activity = count_activity,
                                            .on_action = record_action};

    now += 100 * MILLISECOND;
    libevdev_set_event_value(evdev, type, code, value);
    event_decoder_feed(&decoder, &(struct input_event){.type = type, .code = code, .value = value},
                       now, &listener);
    event_decoder_feed(&decoder, &(struct input_event){.type = EV_SYN}, now, &listener);
}

static const struct {
    struct codes codes;
    int bus;
    const char *name;
    bool is_skipped;
} devices[] = {
    {{.keys = {KEY_ESC, KEY_Q, KEY_POWER}}, BUS_USB, "keyboard", false},
    {{.keys = {KEY_ESC, KEY_Q, KEY_ENTER, KEY_POWER}, .is_relative = true},
     BUS_CEC,
     "remote",
     false},
    {{.keys = {KEY_POWER, KEY_WAKEUP}}, BUS_HOST, "power button", false},
    {{.keys = {KEY_SLEEP}}, BUS_HOST, "power button", false},
    {{.keys = {KEY_POWER, KEY_VOLUMEUP, KEY_MENU, KEY_PLAYPAUSE}}, BUS_HOST, "power button", false},
    {{.keys = {KEY_POWER, KEY_OK, KEY_VOLUMEUP}}, BUS_HOST, "remote", false},
    {{.keys = {KEY_VOLUMEUP}}, BUS_HOST, "buttons", false},
    {{.keys = {BTN_LEFT}, .is_relative = true}, BUS_USB, "mouse", false},
    {{{BTN_TOUCH}, {ABS_PRESSURE}, .has_position = true}, BUS_SPI, "touch screen", false},
    {{.keys = {BTN_LEFT}, .has_position = true}, BUS_USB, "absolute pointer", false},
    {{{BTN_LEFT, BTN_TOUCH, BTN_TOOL_FINGER}, .has_position = true}, BUS_I2C, "touchpad", false},
    {{.keys = {BTN_SOUTH}, .has_position = true}, BUS_USB, "joystick", false},
    {{.axes = {ABS_Z}, .has_position = true}, BUS_I2C, "sensor", true},
    {{.keys = {0}}, BUS_ISA, "other", true},
};

START_TEST(a_device_is_known_by_what_it_can_do)
{
    create(devices[_i].codes, devices[_i].bus);
    struct device_kind kind = device_kind_of(evdev);

    ck_assert_str_eq(kind.name, devices[_i].name);
    ck_assert_int_eq(kind.skip_reason != NULL, devices[_i].is_skipped);
    ck_assert_int_eq(kind.is_keyboard, _i == 0);
}
END_TEST

static const struct {
    uint16_t type, code;
    int value;
    enum action_kind action;
    int number;
} gamepad_inputs[] = {
    {EV_ABS, ABS_HAT0X, -1, ACTION_CHANGE_PARAM, -1},
    {EV_ABS, ABS_HAT0X, 1, ACTION_CHANGE_PARAM, 1},
    {EV_ABS, ABS_HAT0Y, -1, ACTION_CHOOSE_PARAM, -1},
    {EV_ABS, ABS_HAT0Y, 1, ACTION_CHOOSE_PARAM, 1},
    {EV_ABS, ABS_X, 1000, ACTION_NONE, 0},
    {EV_KEY, BTN_DPAD_UP, 1, ACTION_CHOOSE_PARAM, -1},
    {EV_KEY, BTN_SOUTH, 1, ACTION_IGNITE, 0},
    {EV_KEY, BTN_WEST, 1, ACTION_NEXT_PALETTE, 0},
    {EV_KEY, BTN_NORTH, 1, ACTION_EXTINGUISH, 0},
    {EV_KEY, BTN_EAST, 1, ACTION_BACK, 0},
    {EV_KEY, BTN_TL, 1, ACTION_PREVIOUS_SCENE, 0},
    {EV_KEY, BTN_TR, 1, ACTION_NEXT_SCENE, 0},
    {EV_KEY, BTN_SELECT, 1, ACTION_PAUSE, 0},
    {EV_KEY, BTN_START, 1, ACTION_MENU, 0},
};

START_TEST(a_gamepad_acts_when_pressed_and_not_when_released)
{
    const struct input_absinfo hat = {.minimum = -1, .maximum = 1};

    create((struct codes){.keys = {BTN_SOUTH}, .has_position = true}, BUS_USB);
    libevdev_enable_event_code(evdev, EV_ABS, ABS_HAT0X, &hat);
    libevdev_enable_event_code(evdev, EV_ABS, ABS_HAT0Y, &hat);
    send(gamepad_inputs[_i].type, gamepad_inputs[_i].code, gamepad_inputs[_i].value);
    ck_assert_int_eq(activity_count, 1);
    ck_assert_int_eq(last_action.kind, gamepad_inputs[_i].action);
    ck_assert_int_eq(last_action.number, gamepad_inputs[_i].number);
    last_action.kind = ACTION_NONE;
    send(gamepad_inputs[_i].type, gamepad_inputs[_i].code, 0);
    ck_assert_int_eq(last_action.kind, ACTION_NONE);
}
END_TEST

START_TEST(a_jittering_mouse_is_not_activity)
{
    create((struct codes){.keys = {BTN_LEFT}, .is_relative = true}, BUS_USB);
    for (int i = 0; i < 100; i++)
        send(EV_REL, REL_X, 2);
    ck_assert_int_eq(activity_count, 0);
    send(EV_REL, REL_Y, -5);
    send(EV_REL, REL_Y, -5);
    send(EV_REL, REL_Y, -5);
    ck_assert_int_gt(activity_count, 0);
    ck_assert(last_action.kind == ACTION_MOUSE && last_action.dy < 0 && !last_action.pressed);
}
END_TEST

START_TEST(a_resting_stick_is_not_activity)
{
    create((struct codes){.keys = {BTN_SOUTH}, .has_position = true}, BUS_USB);
    for (int i = 0; i < 100; i++)
        send(EV_ABS, ABS_X, i % 7 * 10);
    ck_assert_int_eq(activity_count, 0);
    send(EV_ABS, ABS_X, 600);
    ck_assert_int_eq(activity_count, 1);
}
END_TEST

START_TEST(a_stuck_key_is_not_activity)
{
    create((struct codes){.keys = {KEY_RIGHT}}, BUS_USB);
    send(EV_KEY, KEY_RIGHT, 1);
    last_action.kind = ACTION_NONE;
    send(EV_KEY, KEY_RIGHT, 2);
    ck_assert(activity_count == 1 && event_decoder_any_held(&decoder) &&
              last_action.kind == ACTION_CHANGE_PARAM);

    event_decoder_forget_held(&decoder);
    last_action.kind = ACTION_NONE;
    send(EV_KEY, KEY_RIGHT, 2);
    ck_assert(activity_count == 1 && !event_decoder_any_held(&decoder) &&
              last_action.kind == ACTION_NONE);
}
END_TEST

START_TEST(a_drag_has_motion_and_a_new_touch_has_none)
{
    create((struct codes){.keys = {BTN_TOUCH}, .has_position = true}, BUS_SPI);
    send(EV_ABS, ABS_X, 500);
    send(EV_KEY, BTN_TOUCH, 1);
    ck_assert(last_action.pressed && last_action.x == 0.5f && last_action.dx == 0);
    send(EV_ABS, ABS_X, 750);
    ck_assert(last_action.pressed && last_action.dx == 0.25f);
    send(EV_KEY, BTN_TOUCH, 0);
    ck_assert(!event_decoder_any_held(&decoder));
}
END_TEST

START_TEST(a_touchpad_moves_the_pointer_like_a_mouse)
{
    create((struct codes){{BTN_LEFT, BTN_TOUCH, BTN_TOOL_FINGER}, .has_position = true}, BUS_I2C);
    send(EV_KEY, BTN_TOOL_FINGER, 1);
    ck_assert(!event_decoder_any_held(&decoder));
    send(EV_KEY, BTN_TOUCH, 1);
    send(EV_ABS, ABS_X, 250);
    ck_assert(last_action.kind == ACTION_MOUSE && last_action.dx == 80 && !last_action.pressed);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, destroy);
    ADD_TABLE_TEST(tests, a_device_is_known_by_what_it_can_do, devices);
    ADD_TABLE_TEST(tests, a_gamepad_acts_when_pressed_and_not_when_released, gamepad_inputs);
    tcase_add_test(tests, a_jittering_mouse_is_not_activity);
    tcase_add_test(tests, a_resting_stick_is_not_activity);
    tcase_add_test(tests, a_stuck_key_is_not_activity);
    tcase_add_test(tests, a_drag_has_motion_and_a_new_touch_has_none);
    tcase_add_test(tests, a_touchpad_moves_the_pointer_like_a_mouse);
}
