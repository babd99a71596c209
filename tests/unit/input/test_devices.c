#include "tests/unit/support/support.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "input/devices.h"
#include "tests/unit/input/fake_evdev.h"

static const struct fake_model keyboard = {
    .bus = BUS_USB,
    .keys = {KEY_ESC, KEY_Q, KEY_P, KEY_ENTER, KEY_F2, KEY_F12},
};
static const struct fake_model mouse = {
    .bus = BUS_USB,
    .keys = {BTN_LEFT},
    .has_relative_axes = true,
};
static const struct fake_model cec_port = {
    .bus = BUS_CEC,
    .keys = {KEY_ENTER, KEY_EXIT, KEY_POWER},
    .has_relative_axes = true,
};
static const struct fake_model power_button = {.bus = BUS_HOST, .keys = {KEY_POWER}};
static const struct fake_model sensor = {.bus = BUS_I2C, .has_absolute_axes = true};

static struct devices devices;
static nanoseconds now;

/* The listener records what it has been told. */
static struct {
    int presses, releases, actions;
    struct action last_action;
} heard;

static void count_activity(void *context, enum activity activity)
{
    (void)context;
    heard.presses += activity == ACTIVITY_PRESS;
    heard.releases += activity == ACTIVITY_RELEASE;
}

static void record_action(void *context, struct action action)
{
    (void)context;
    heard.actions++;
    heard.last_action = action;
}

static void set_up(void)
{
    fake_evdev_reset();
    devices =
        (struct devices){.listener = {.on_activity = count_activity, .on_action = record_action}};
    memset(&heard, 0, sizeof heard);
    now = 100 * SECOND;
}

static void tear_down(void)
{
    devices_finish(&devices);
}

static struct fake_node *plug_and_scan(const struct fake_model *model)
{
    struct fake_node *node = fake_plug(model);

    devices_scan(&devices, now);
    return node;
}

static void queue_key(struct fake_node *node, unsigned code, bool down)
{
    fake_queue(node, EV_KEY, code, down);
    fake_queue(node, EV_SYN, SYN_REPORT, 0);
}

static void send_key(struct fake_node *node, unsigned code, bool down)
{
    queue_key(node, code, down);
    devices_dispatch(&devices, node->fd, now);
}

START_TEST(a_scan_opens_each_device_once_and_finish_closes_all)
{
    struct fake_node *first = plug_and_scan(&keyboard), *second = plug_and_scan(&mouse);
    struct fake_node *skipped = plug_and_scan(&sensor);

    ck_assert_int_eq(devices.count, 2);
    ck_assert(first->opens == 1 && second->opens == 1 && !first->is_grabbed);
    devices_finish(&devices);
    ck_assert(!fake_is_open(first) && !fake_is_open(second) && !fake_is_open(skipped));
}
END_TEST

START_TEST(skipped_devices_are_closed_later_however_many_there_are)
{
    struct fake_node *skipped[150];

    for (size_t i = 0; i < COUNT(skipped); i++)
        skipped[i] = fake_plug(&sensor);
    struct fake_node *used = plug_and_scan(&keyboard);
    ck_assert(fake_is_open(skipped[COUNT(skipped) - 1]));

    devices_close_unused(&devices);
    for (size_t i = 0; i < COUNT(skipped); i++)
        ck_assert(!fake_is_open(skipped[i]));
    ck_assert(devices.count == 1 && fake_is_open(used));
}
END_TEST

START_TEST(a_denied_device_is_noted_and_tried_again)
{
    struct fake_node *node = fake_plug(&keyboard);

    node->open_error = _i ? EACCES : EPERM;
    plug_and_scan(&mouse);
    ck_assert(devices.denied && devices.count == 1 && !fake_is_open(node));
    node->open_error = 0;
    devices_scan(&devices, now);
    ck_assert(!devices.denied && devices.count == 2);
}
END_TEST

START_TEST(keys_act_only_under_a_grab_but_always_count_as_activity)
{
    struct fake_node *node = plug_and_scan(&keyboard);

    send_key(node, KEY_P, true);
    ck_assert(!devices_any_pressed(&devices));
    send_key(node, KEY_P, false);
    ck_assert(heard.presses == 1 && heard.releases == 1 && heard.actions == 0);

    ck_assert(devices_grab(&devices, now) == NEVER && node->is_grabbed);
    send_key(node, KEY_P, true);
    ck_assert(heard.actions == 1 && heard.last_action.kind == ACTION_PAUSE);
    ck_assert(devices_any_pressed(&devices));

    devices_ungrab(&devices);
    send_key(node, KEY_Q, true);
    ck_assert(!node->is_grabbed && heard.presses == 3 && heard.actions == 1);
}
END_TEST

START_TEST(a_grab_waits_for_the_release_of_the_enter_that_started_us)
{
    struct fake_node *node = fake_plug(&keyboard);

    node->key_down = KEY_ENTER;
    struct fake_node *idle = plug_and_scan(&mouse);
    ck_assert(devices_grab(&devices, now) != NEVER);
    ck_assert(!node->is_grabbed && idle->is_grabbed);
    send_key(node, KEY_ENTER, false);
    ck_assert(devices_grab(&devices, now) == NEVER && node->is_grabbed);
}
END_TEST

START_TEST(a_stuck_key_delays_the_grab_by_two_seconds_from_its_press)
{
    struct fake_node *node = plug_and_scan(&keyboard);

    now += 60 * SECOND;
    send_key(node, KEY_ENTER, true);
    nanoseconds deadline = devices_grab(&devices, now + SECOND);
    ck_assert_int_eq(deadline, now + 2 * SECOND);
    ck_assert(devices_grab(&devices, deadline - 1) == deadline && !node->is_grabbed);
    ck_assert(devices_grab(&devices, deadline) == NEVER && node->is_grabbed);
    ck_assert(!devices_any_pressed(&devices));
}
END_TEST

START_TEST(a_grab_waits_for_a_keyboards_unread_events_but_not_for_a_busy_mouse)
{
    struct fake_node *typing = plug_and_scan(&keyboard), *moving = plug_and_scan(&mouse);

    queue_key(typing, KEY_P, true);
    fake_queue(moving, EV_REL, REL_X, 1);
    nanoseconds deadline = devices_grab(&devices, now);
    ck_assert(deadline > now && deadline <= now + 50 * MILLISECOND);
    ck_assert(!typing->is_grabbed && moving->is_grabbed);
}
END_TEST

START_TEST(a_refused_grab_is_tried_again_in_the_next_round)
{
    struct fake_node *node = plug_and_scan(&keyboard);

    node->grabbed_by_other = true;
    ck_assert(devices_grab(&devices, now) == NEVER);
    node->grabbed_by_other = false;
    devices_grab(&devices, now);
    ck_assert(!node->is_grabbed);
    devices_ungrab(&devices);
    devices_grab(&devices, now);
    ck_assert(node->is_grabbed);
}
END_TEST

START_TEST(the_machines_power_button_is_heard_but_never_grabbed)
{
    struct fake_node *button = plug_and_scan(&power_button);

    ck_assert(devices_grab(&devices, now) == NEVER && !button->is_grabbed);
    send_key(button, KEY_POWER, true);
    ck_assert_int_eq(heard.presses, 1);
}
END_TEST

START_TEST(an_external_keyboards_system_control_node_is_grabbed)
{
    const struct fake_model system_control = {
        .bus = _i ? BUS_USB : BUS_BLUETOOTH,
        .keys = {KEY_POWER, KEY_SLEEP, KEY_WAKEUP},
    };
    struct fake_node *node = plug_and_scan(&system_control);

    devices_grab(&devices, now);
    ck_assert(node->is_grabbed);
}
END_TEST

START_TEST(two_hundred_devices_all_work)
{
    struct fake_node *nodes[200];

    for (size_t i = 0; i < COUNT(nodes); i++)
        nodes[i] = fake_plug(&keyboard);
    devices_scan(&devices, now);
    devices_grab(&devices, now);
    for (size_t i = 0; i < COUNT(nodes); i++)
        send_key(nodes[i], KEY_P, true);
    ck_assert_int_eq(heard.actions, COUNT(nodes));
}
END_TEST

START_TEST(devices_past_the_limit_are_named_once_and_used_when_there_is_room)
{
    struct fake_node *first = fake_plug(&mouse);
    char expected[128];

    for (int i = 1; i < DEVICES_MAX; i++)
        fake_plug(&mouse);
    fake_plug(&sensor);
    struct fake_node *extra = fake_plug(&mouse), *last = plug_and_scan(&mouse);
    snprintf(expected, sizeof expected, "more than %d input devices): %s, %s\n", DEVICES_MAX,
             extra->path, last->path);
    expect_log(expected);
    devices_scan(&devices, now);
    ck_assert_str_eq(take_log(), "");

    fake_unplug(first);
    devices_scan(&devices, now);
    expect_log(last->path);
    devices_close_unused(&devices);
    ck_assert(fake_is_open(extra) && !fake_is_open(last));
}
END_TEST

START_TEST(a_device_that_cannot_be_opened_is_named_unless_it_has_just_gone)
{
    struct fake_node *node = fake_plug(&keyboard);

    node->open_error = ENODEV;
    devices_scan(&devices, now);
    ck_assert_str_eq(take_log(), "");
    node->open_error = EMFILE;
    devices_scan(&devices, now);
    expect_log(node->path);
}
END_TEST

START_TEST(unplugging_releases_what_was_held_and_leaves_the_others_working)
{
    struct fake_node *pulled = plug_and_scan(&keyboard), *other = plug_and_scan(&keyboard);

    devices_grab(&devices, now);
    send_key(pulled, KEY_ENTER, true);
    fake_unplug(pulled);
    devices_dispatch(&devices, pulled->fd, now);
    ck_assert(devices.count == 1 && !fake_is_open(pulled));
    ck_assert(heard.releases == 1 && !devices_any_pressed(&devices));
    send_key(other, KEY_Q, true);
    ck_assert_int_eq(heard.last_action.kind, ACTION_QUIT);
}
END_TEST

START_TEST(a_new_device_may_take_the_path_of_one_whose_removal_is_unread)
{
    struct fake_node *old = plug_and_scan(&mouse);

    fake_unplug(old);
    struct fake_node *new = plug_and_scan(&keyboard);
    ck_assert_str_eq(new->path, old->path);
    ck_assert(devices.count == 1 && fake_is_open(new) && !fake_is_open(old));
}
END_TEST

START_TEST(after_dropped_events_it_catches_up_and_reads_on)
{
    struct fake_node *node = plug_and_scan(&keyboard);

    devices_grab(&devices, now);
    send_key(node, KEY_ENTER, true);
    fake_queue(node, EV_SYN, SYN_DROPPED, 0);
    queue_key(node, KEY_ENTER, false);
    queue_key(node, KEY_P, true);
    send_key(node, KEY_P, false);
    ck_assert(!devices_any_pressed(&devices) && heard.last_action.kind == ACTION_PAUSE);
}
END_TEST

static const struct {
    int vt;
    unsigned key;
} vt_keys[] = {{2, KEY_F2}, {12, KEY_F12}};

START_TEST(a_vt_switch_is_replayed_on_the_keyboard_that_holds_it)
{
    struct fake_node *idle = plug_and_scan(&keyboard), *node = plug_and_scan(&keyboard);
    const unsigned chord[] = {KEY_LEFTCTRL, KEY_LEFTALT, vt_keys[_i].key, SYN_REPORT};
    struct input_event written[3][COUNT(chord)];
    size_t size;

    devices_grab(&devices, now);
    ck_assert(!devices_replay_vt_switch(&devices, vt_keys[_i].vt) && node->is_grabbed);
    send_key(node, vt_keys[_i].key, true);
    ck_assert(devices_replay_vt_switch(&devices, vt_keys[_i].vt));
    ck_assert(!node->is_grabbed && !idle->is_grabbed);

    /* The keys come up while still grabbed, then go down and up for the kernel to see. */
    memcpy(written, read_whole_file(node->path, &size), sizeof written);
    ck_assert_uint_eq(size, sizeof written);
    ck_assert_uint_eq(node->size_at_ungrab, sizeof written[0]);
    for (int report = 0; report < 3; report++) {
        for (size_t i = 0; i < COUNT(chord); i++) {
            bool is_key = chord[i] != SYN_REPORT;
            ck_assert_int_eq(written[report][i].type, is_key ? EV_KEY : EV_SYN);
            ck_assert_int_eq(written[report][i].code, chord[i]);
            ck_assert_int_eq(written[report][i].value, is_key && report == 1);
        }
    }
}
END_TEST

static const struct {
    const struct fake_model *model;
    bool quits_the_fire, ends_the_screensaver;
} ways_to_quit[] = {
    {&keyboard, .quits_the_fire = true, .ends_the_screensaver = true},
    {&mouse, .ends_the_screensaver = true},
    {.model = &cec_port},
    {.model = &power_button},
};

START_TEST(only_some_devices_promise_a_way_to_quit)
{
    plug_and_scan(ways_to_quit[_i].model);
    ck_assert_int_eq(devices_can_quit(&devices, false), ways_to_quit[_i].quits_the_fire);
    ck_assert_int_eq(devices_can_quit(&devices, true), ways_to_quit[_i].ends_the_screensaver);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_scan_opens_each_device_once_and_finish_closes_all);
    tcase_add_test(tests, skipped_devices_are_closed_later_however_many_there_are);
    tcase_add_loop_test(tests, a_denied_device_is_noted_and_tried_again, 0, 2);
    tcase_add_test(tests, keys_act_only_under_a_grab_but_always_count_as_activity);
    tcase_add_test(tests, a_grab_waits_for_the_release_of_the_enter_that_started_us);
    tcase_add_test(tests, a_stuck_key_delays_the_grab_by_two_seconds_from_its_press);
    tcase_add_test(tests, a_grab_waits_for_a_keyboards_unread_events_but_not_for_a_busy_mouse);
    tcase_add_test(tests, a_refused_grab_is_tried_again_in_the_next_round);
    tcase_add_test(tests, the_machines_power_button_is_heard_but_never_grabbed);
    tcase_add_loop_test(tests, an_external_keyboards_system_control_node_is_grabbed, 0, 2);
    tcase_add_test(tests, two_hundred_devices_all_work);
    tcase_add_test(tests, devices_past_the_limit_are_named_once_and_used_when_there_is_room);
    tcase_add_test(tests, a_device_that_cannot_be_opened_is_named_unless_it_has_just_gone);
    tcase_add_test(tests, unplugging_releases_what_was_held_and_leaves_the_others_working);
    tcase_add_test(tests, a_new_device_may_take_the_path_of_one_whose_removal_is_unread);
    tcase_add_test(tests, after_dropped_events_it_catches_up_and_reads_on);
    ADD_TABLE_TEST(tests, a_vt_switch_is_replayed_on_the_keyboard_that_holds_it, vt_keys);
    ADD_TABLE_TEST(tests, only_some_devices_promise_a_way_to_quit, ways_to_quit);
}
