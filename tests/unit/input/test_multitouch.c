/* Both of the kernel's multitouch protocols, from events to actions. */
#include "tests/unit/support/support.h"

#include "input/events.h"

static struct libevdev *evdev;
static struct event_decoder decoder;
static int presses, releases;

/* Only the actions of the last report are kept. */
static struct action actions[CONTACTS_MAX];
static int action_count;

static void count_activity(void *context, enum activity activity)
{
    (void)context;
    presses += activity == ACTIVITY_PRESS;
    releases += activity == ACTIVITY_RELEASE;
}

static void record_action(void *context, struct action action)
{
    (void)context;
    ck_assert_int_lt(action_count, CONTACTS_MAX);
    actions[action_count++] = action;
}

static void enable_axis(unsigned axis, int minimum, int maximum)
{
    const struct input_absinfo range = {.minimum = minimum, .maximum = maximum};

    ck_assert_int_eq(libevdev_enable_event_code(evdev, EV_ABS, axis, &range), 0);
}

/* X runs from 0 to 1024, and Y from 100 to 612. */
static void set_up(void)
{
    evdev = libevdev_new();
    enable_axis(ABS_MT_POSITION_X, 0, 1024);
    enable_axis(ABS_MT_POSITION_Y, 100, 612);
    event_decoder_init(&decoder, evdev, 0);
    presses = releases = 0;
}

static void tear_down(void)
{
    libevdev_free(evdev);
}

static void send(uint16_t type, uint16_t code, int value)
{
    const struct input_listener listener = {count_activity, record_action, NULL};
    const struct input_event event = {.type = type, .code = code, .value = value};

    action_count = 0;
    libevdev_set_event_value(evdev, type, code, value);
    event_decoder_feed(&decoder, &event, SECOND, &listener);
}

static void send_position(int x, int y)
{
    send(EV_ABS, ABS_MT_POSITION_X, x);
    send(EV_ABS, ABS_MT_POSITION_Y, y);
}

static void send_type_a_contact(int x, int y)
{
    send_position(x, y);
    send(EV_SYN, SYN_MT_REPORT, 0);
}

static void report(void)
{
    send(EV_SYN, SYN_REPORT, 0);
}

static void expect_touch(int index, float x, float y, float dx)
{
    const struct action *action = &actions[index];

    ck_assert_int_lt(index, action_count);
    ck_assert(action->kind == ACTION_POINT && action->pressed);
    ck_assert_msg(action->x == x && action->y == y && action->dx == dx,
                  "touch %d is at %g, %g and has moved by %g", index, (double)action->x,
                  (double)action->y, (double)action->dx);
}

START_TEST(a_type_a_panel_is_a_touch_screen)
{
    struct device_kind kind = device_kind_of(evdev);

    ck_assert_str_eq(kind.name, "touch screen");
    ck_assert_ptr_null(kind.skip_reason);
}
END_TEST

/* Type A drivers have several ways to say that the last finger has lifted. */
static const struct lift {
    struct input_event event; /* The event is all zero if the driver sends none. */
    bool has_position;
    bool has_mt_report;
} lifts[] = {
    {.has_mt_report = true},
    {.has_mt_report = false},
    {{.type = EV_ABS, .code = ABS_MT_TOUCH_MAJOR, .value = 0}, true, true},
    {{.type = EV_ABS, .code = ABS_MT_PRESSURE, .value = 0}, true, true},
    {{.type = EV_ABS, .code = ABS_MT_TRACKING_ID, .value = -1}, true, true},
    {{.type = EV_KEY, .code = BTN_TOUCH, .value = 0}, true, true},
};

START_TEST(a_type_a_tap_is_held_until_it_lifts_and_the_next_is_a_new_press)
{
    const struct lift *lift = &lifts[_i];

    for (int tap = 1; tap <= 2; tap++) {
        send(EV_ABS, ABS_MT_TRACKING_ID, 0);
        send(EV_ABS, ABS_MT_PRESSURE, 30);
        send_type_a_contact(256 * tap, 484);
        report();
        expect_touch(0, 0.25f * (float)tap, 0.75f, 0);
        ck_assert(presses == tap && event_decoder_any_held(&decoder));

        if (lift->has_position)
            send_position(256 * tap, 484);
        if (lift->event.type)
            send(lift->event.type, lift->event.code, lift->event.value);
        if (lift->has_mt_report)
            send(EV_SYN, SYN_MT_REPORT, 0);
        report();
        ck_assert(action_count == 0 && releases >= tap && !event_decoder_any_held(&decoder));
    }
}
END_TEST

START_TEST(type_a_fingers_keep_their_identity_in_any_order)
{
    send_type_a_contact(128, 100);
    send_type_a_contact(768, 612);
    report();
    send_type_a_contact(896, 612);
    send_type_a_contact(64, 100);
    report();
    expect_touch(0, 0.0625f, 0, -0.0625f);
    expect_touch(1, 0.875f, 1, 0.125f);

    /* The first lifts, which must not look like a sweep to where the second is. */
    send_type_a_contact(896, 612);
    report();
    expect_touch(0, 0.875f, 1, 0);

    /* A new finger that is listed first must not take the place of the one that stayed. */
    send_type_a_contact(512, 356);
    send_type_a_contact(896, 612);
    report();
    expect_touch(0, 0.5f, 0.5f, 0);
    expect_touch(1, 0.875f, 1, 0);
    ck_assert(presses == 3 && releases == 1);
}
END_TEST

START_TEST(a_type_a_contact_needs_both_axes_but_no_final_mt_report)
{
    send(EV_ABS, ABS_MT_POSITION_X, 128);
    send(EV_SYN, SYN_MT_REPORT, 0);
    send_position(512, 356);
    report();
    ck_assert_int_eq(action_count, 1);
    expect_touch(0, 0.5f, 0.5f, 0);
}
END_TEST

START_TEST(a_type_a_panel_may_report_more_fingers_than_are_followed)
{
    for (int i = 0; i < 3 * CONTACTS_MAX; i++)
        send_type_a_contact(30 * i, 200);
    report();
    ck_assert(action_count == CONTACTS_MAX && presses == CONTACTS_MAX);
}
END_TEST

START_TEST(dropped_events_leave_no_type_a_finger_down)
{
    send_type_a_contact(128, 100);
    report();
    send_type_a_contact(130, 100);
    send(EV_SYN, SYN_DROPPED, 0);
    ck_assert(releases == 1 && !event_decoder_any_held(&decoder));
}
END_TEST

START_TEST(type_b_fingers_are_held_until_each_has_lifted)
{
    enable_axis(ABS_MT_TRACKING_ID, 0, 65535);
    enable_axis(ABS_MT_SLOT, 0, 4);
    event_decoder_init(&decoder, evdev, 0);
    for (int slot = 0; slot < 2; slot++) {
        send(EV_ABS, ABS_MT_SLOT, slot);
        send(EV_ABS, ABS_MT_TRACKING_ID, slot);
        send_position(256 + 512 * slot, 356);
    }
    report();
    expect_touch(0, 0.25f, 0.5f, 0);
    expect_touch(1, 0.75f, 0.5f, 0);

    for (int slot = 1; slot >= 0; slot--) {
        ck_assert(event_decoder_any_held(&decoder));
        send(EV_ABS, ABS_MT_SLOT, slot);
        send(EV_ABS, ABS_MT_TRACKING_ID, -1);
        report();
    }
    ck_assert(presses == 2 && releases == 2 && !event_decoder_any_held(&decoder));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_type_a_panel_is_a_touch_screen);
    ADD_TABLE_TEST(tests, a_type_a_tap_is_held_until_it_lifts_and_the_next_is_a_new_press, lifts);
    tcase_add_test(tests, type_a_fingers_keep_their_identity_in_any_order);
    tcase_add_test(tests, a_type_a_contact_needs_both_axes_but_no_final_mt_report);
    tcase_add_test(tests, a_type_a_panel_may_report_more_fingers_than_are_followed);
    tcase_add_test(tests, dropped_events_leave_no_type_a_finger_down);
    tcase_add_test(tests, type_b_fingers_are_held_until_each_has_lifted);
}
