/* Messages are written in hex: sender and receiver, opcode, operands. We are 4, at 1.0.0.0. */
#include "tests/unit/support/support.h"

#include <stdio.h>
#include <stdlib.h>

#include "input/cec_player.h"
#include "input/key_table.h"
#include "input/keymap.h"

#define IMAGE_VIEW_ON "40:04"
#define WE_ARE_SHOWN "4f:82:10:00 40:8e:00"
#define STANDBY "40:36"
#define ASK_POWER "40:8f"
#define WAKE_UP IMAGE_VIEW_ON " " WE_ARE_SHOWN " " ASK_POWER
#define TV_IS_ON "04:90:00"
#define TV_IS_OFF "04:90:01"
#define TV_SELECTS_US "0f:86:10:00"

static struct cec_player player;
static bool switches_power;
static nanoseconds now;

static const char *said(struct cec_reaction reaction)
{
    static char text[CEC_REPLIES_MAX * CEC_MAX_MSG_SIZE * 3 + 1];
    int length = 0;

    text[1] = '\0';
    for (int i = 0; i < reaction.reply_count; i++) {
        for (unsigned at = 0; at < reaction.replies[i].len; at++)
            length += sprintf(text + length, "%c%02x", at ? ':' : ' ', reaction.replies[i].msg[at]);
    }
    return text + 1;
}

static struct cec_reaction hear(const char *hex)
{
    struct cec_msg message = {0};

    for (char *end; *hex; hex = end + (*end == ':'))
        message.msg[message.len++] = (uint8_t)strtol(hex, &end, 16);
    return cec_player_receive(&player, &message, now);
}

static const char *use_screen(enum screen_use screen)
{
    return said(cec_player_update(&player, screen, switches_power, now));
}

static const char *wait_seconds(int seconds)
{
    now += seconds * SECOND;
    return use_screen(player.screen);
}

static void burn_until_settled(void)
{
    use_screen(SCREEN_BURNING);
    hear(TV_IS_ON);
    ck_assert_str_eq(wait_seconds(30), "");
}

static const char *plug_in(void)
{
    return said(cec_player_set_address(&player, 0x1000, 1 << CEC_LOG_ADDR_PLAYBACK_1, now));
}

static void unplug(void)
{
    cec_player_set_address(&player, CEC_PHYS_ADDR_INVALID, 0, now);
}

static void set_up(void)
{
    player = cec_player_init();
    switches_power = true;
    ck_assert_str_eq(plug_in(), "");
}

static const struct {
    const char *heard, *answer;
} exchanges[] = {
    {TV_SELECTS_US, WE_ARE_SHOWN},
    {"0f:80:20:00:10:00", WE_ARE_SHOWN},
    {"5f:81:10:00", WE_ARE_SHOWN},
    {"0f:80:10:00:20:00", ""},
    {"0f:86:10", ""},
    {"0f:85", ""}, /* This TV may not be the one that shows the machine. */
    {"04:8f", "40:90:00"},
    {"04:8d:02", "40:8e:00"},
    {"54:08:01", "45:00:08:00"},
    {"04:1a:01", "40:1b:11"},
    {"54:1a:03", "45:1b:11"},
    {"04:1a:02", ""},
    {"04:1a", ""},
    {"04:41", ""},
    {"04:8b", ""},
    {"04:00:8e:00", ""},
    {"04:90:01", ""},
    {"04:36", ""},
    {"f4:8f", ""},
    {"0f:32:65:6e:67", ""},
    {"04", ""},
    {"04:44", ""},
};

START_TEST(it_answers_the_bus)
{
    struct cec_reaction reaction = hear(exchanges[_i].heard);

    ck_assert_str_eq(said(reaction), exchanges[_i].answer);
    ck_assert(!reaction.is_press && !reaction.key);
}
END_TEST

static const struct {
    const char *heard;
    enum action_kind action;
    int number;
} keys[] = {
    {"04:44:00", ACTION_IGNITE, 0},         {"04:44:01", ACTION_CHOOSE_PARAM, -1},
    {"04:44:02", ACTION_CHOOSE_PARAM, 1},   {"04:44:03", ACTION_CHANGE_PARAM, -1},
    {"04:44:04", ACTION_CHANGE_PARAM, 1},   {"04:44:09", ACTION_MENU, 0},
    {"04:44:0d", ACTION_BACK_OR_MENU, 0},   {"04:44:21", ACTION_SCENE, 0},
    {"04:44:24", ACTION_SCENE, 3},          {"04:44:30", ACTION_NEXT_SCENE, 0},
    {"04:44:31", ACTION_PREVIOUS_SCENE, 0}, {"04:44:35", ACTION_HELP, KEYS_OF_REMOTE},
    {"04:44:41", ACTION_VOLUME, 1},         {"04:44:42", ACTION_VOLUME, -1},
    {"04:44:43", ACTION_MUTE, 0},           {"04:44:44", ACTION_PAUSE, 0},
    {"04:44:45", ACTION_EXTINGUISH, 0},     {"04:44:46", ACTION_PAUSE, 0},
    {"04:44:71", ACTION_NEXT_PALETTE, 0},   {"04:44:74", ACTION_NONE, 0},
    {"04:44:73", ACTION_SAVE, 0},           {"04:44:ff", ACTION_NONE, 0},
    {"04:41:24", ACTION_PAUSE, 0},          {"04:41:25", ACTION_PAUSE, 0},
    {"04:42:03", ACTION_EXTINGUISH, 0},     {"04:41:03", ACTION_NONE, 0},
    {"04:42:01", ACTION_NONE, 0},
};

START_TEST(each_key_is_a_press_and_has_its_action)
{
    struct cec_reaction reaction = hear(keys[_i].heard);
    struct action action = keymap_action((struct keystroke){.code = reaction.key});

    ck_assert(reaction.is_press);
    ck_assert_str_eq(said(reaction), "");
    ck_assert_int_eq(action.kind, keys[_i].action);
    ck_assert_int_eq(action.number, keys[_i].number);
}
END_TEST

static const char *const power_keys[] = {"04:44:40", "04:44:6b", "04:44:6c", "04:44:6d"};

START_TEST(a_power_key_is_not_even_input)
{
    struct cec_reaction reaction = hear(power_keys[_i]);

    ck_assert(!reaction.is_press && !reaction.key);
}
END_TEST

START_TEST(a_held_key_repeats_until_it_is_released_or_times_out)
{
    ck_assert(hear("04:44:04").is_press);
    now += 450 * MILLISECOND;
    ck_assert(!hear("04:44:04").is_press);
    hear("04:45");
    ck_assert(hear("04:44:04").is_press);
    now += 600 * MILLISECOND;
    ck_assert(hear("04:44:04").is_press);
    ck_assert(hear("04:44:03").is_press);
    hear("04:8b");
    ck_assert(hear("04:44:03").is_press);
    ck_assert(hear("04:41:25").is_press);
    ck_assert(hear("04:41:24").is_press);
}
END_TEST

START_TEST(the_tv_follows_the_fire)
{
    ck_assert_str_eq(use_screen(SCREEN_NOT_OURS), "");
    ck_assert_str_eq(use_screen(SCREEN_BURNING), WAKE_UP);
    ck_assert_str_eq(use_screen(SCREEN_BURNING), "");
    ck_assert_str_eq(said(hear("0f:85")), WE_ARE_SHOWN);
    ck_assert_str_eq(use_screen(SCREEN_NOT_OURS), "");
    ck_assert_str_eq(use_screen(SCREEN_DARK), STANDBY);
    ck_assert_str_eq(use_screen(SCREEN_NOT_OURS), WAKE_UP);
}
END_TEST

static const char *const other_sources[] = {"8f:82:20:00", "0f:82:00:00", "0f:86:20:00",
                                            "0f:80:10:00:20:00", "5f:81:11:00"};

START_TEST(another_source_is_neither_switched_off_nor_interrupted)
{
    burn_until_settled();
    hear(other_sources[_i]);
    unplug();
    ck_assert_str_eq(plug_in(), "");
    ck_assert_str_eq(said(hear("0f:85")), "");
    ck_assert_str_eq(use_screen(SCREEN_DARK), "");
    ck_assert_str_eq(use_screen(SCREEN_BURNING), ASK_POWER);
    ck_assert_str_eq(said(hear(TV_IS_ON)), "");
    ck_assert_str_eq(said(hear(TV_IS_OFF)), "");
    hear(TV_SELECTS_US);
    ck_assert_str_eq(use_screen(SCREEN_DARK), STANDBY);
}
END_TEST

START_TEST(a_tv_that_was_left_on_another_source_comes_on_if_it_is_off)
{
    hear(other_sources[0]);
    ck_assert_str_eq(use_screen(SCREEN_BURNING), ASK_POWER);
    ck_assert_str_eq(said(hear("54:90:01")), "");
    ck_assert_str_eq(said(hear(TV_IS_OFF)), WAKE_UP);
}
END_TEST

START_TEST(there_is_no_standby_when_we_cannot_know_what_shows)
{
    ck_assert_str_eq(use_screen(SCREEN_DARK), "");
    use_screen(SCREEN_BURNING);
    hear("0f:36");
    ck_assert_str_eq(use_screen(SCREEN_DARK), "");
}
END_TEST

START_TEST(a_tv_that_drops_hotplug_in_standby_is_woken_without_an_address)
{
    hear(other_sources[0]);
    unplug();
    ck_assert_str_eq(use_screen(SCREEN_BURNING), "f0:04");
    ck_assert_str_eq(wait_seconds(2), "f0:04");
    wait_seconds(30);
    ck_assert_str_eq(wait_seconds(600), "");
    ck_assert_str_eq(plug_in(), WAKE_UP);
    hear(TV_IS_ON);
    unplug(); /* It pulses the signal as it starts. */
    ck_assert_str_eq(plug_in(), WE_ARE_SHOWN);
    ck_assert_str_eq(use_screen(SCREEN_DARK), STANDBY);
}
END_TEST

START_TEST(a_dropped_link_neither_wakes_the_tv_nor_cancels_its_standby)
{
    burn_until_settled();
    unplug();
    ck_assert_str_eq(plug_in(), "");
    ck_assert_str_eq(use_screen(SCREEN_DARK), STANDBY);
    unplug();
    ck_assert_str_eq(plug_in(), "");

    burn_until_settled();
    unplug();
    ck_assert_str_eq(use_screen(SCREEN_DARK), "");
    ck_assert_str_eq(plug_in(), STANDBY);
}
END_TEST

START_TEST(a_slow_tv_is_woken_until_it_is_on)
{
    use_screen(SCREEN_BURNING);
    ck_assert(cec_player_deadline(&player) == now + 2 * SECOND);
    ck_assert_str_eq(said(hear(TV_IS_OFF)), "");
    ck_assert_str_eq(wait_seconds(1), "");
    ck_assert_str_eq(wait_seconds(1), WAKE_UP);
    hear("04:00:8f:01"); /* It is not yet in a mode to answer. */
    ck_assert_str_eq(wait_seconds(2), WAKE_UP);
    ck_assert_str_eq(said(hear(TV_IS_ON)), WE_ARE_SHOWN);
    ck_assert(cec_player_deadline(&player) == NEVER);
}
END_TEST

START_TEST(a_silent_tv_is_given_up_after_half_a_minute)
{
    use_screen(SCREEN_BURNING);
    for (int i = 0; i < 15; i++)
        ck_assert_str_eq(wait_seconds(2), WAKE_UP);
    ck_assert(cec_player_deadline(&player) == NEVER);
}
END_TEST

static const struct {
    const char *power_status, *route, *answer;
} start_ups[] = {
    {TV_IS_ON, "0f:80:10:00:00:00", WE_ARE_SHOWN}, {TV_IS_ON, "0f:82:00:00", WE_ARE_SHOWN},
    {"04:00:8f:00", "0f:82:00:00", WE_ARE_SHOWN},  {TV_IS_OFF, "0f:82:00:00", WAKE_UP},
    {"04:90:02", "0f:80:00:00:20:00", WAKE_UP},    {TV_IS_OFF, "0f:86:20:00", WAKE_UP},
};

START_TEST(a_route_that_a_starting_tv_chooses_is_undone)
{
    use_screen(SCREEN_BURNING);
    hear(start_ups[_i].power_status);
    hear(start_ups[_i].route);
    ck_assert_str_eq(wait_seconds(2), start_ups[_i].answer);
    hear(start_ups[_i].route);
    ck_assert_str_eq(use_screen(SCREEN_DARK), STANDBY);
    ck_assert_str_eq(wait_seconds(2), "");
}
END_TEST

static const char *const ends_of_waking[] = {"8f:82:20:00", "0f:80:10:00:20:00", "0f:36",
                                             "04:44:01", "04:00:8f:00"};

START_TEST(a_viewer_or_a_tv_that_cannot_tell_its_power_ends_the_waking)
{
    use_screen(SCREEN_BURNING);
    hear(ends_of_waking[_i]);
    ck_assert_str_eq(wait_seconds(2), "");
}
END_TEST

START_TEST(a_key_from_the_tv_proves_that_we_are_shown)
{
    burn_until_settled();
    hear(other_sources[0]);
    hear("54:44:01");
    hear(power_keys[0]);
    ck_assert_str_eq(said(hear("0f:85")), "");
    hear("04:44:01");
    ck_assert_str_eq(use_screen(SCREEN_DARK), STANDBY);
}
END_TEST

static const struct {
    enum screen_use screen;
    const char *answer;
} requests[] = {{SCREEN_BURNING, WE_ARE_SHOWN}, {SCREEN_NOT_OURS, WE_ARE_SHOWN}, {SCREEN_DARK, ""}};

START_TEST(without_power_control_it_still_says_that_it_has_a_picture)
{
    switches_power = false;
    ck_assert_str_eq(use_screen(requests[_i].screen), "");
    ck_assert_str_eq(said(hear("0f:85")), requests[_i].answer);
    ck_assert_str_eq(use_screen(SCREEN_DARK), "");
    ck_assert_str_eq(use_screen(SCREEN_BURNING), "");
}
END_TEST

START_TEST(power_control_begins_and_ends_at_once)
{
    switches_power = false;
    use_screen(SCREEN_BURNING);
    switches_power = true;
    ck_assert_str_eq(wait_seconds(0), WAKE_UP);
    switches_power = false;
    ck_assert_str_eq(wait_seconds(2), "");
    ck_assert_str_eq(said(hear(TV_IS_OFF)), "");
    unplug();
    ck_assert_str_eq(plug_in(), "");
}
END_TEST

static const char *const choices[] = {TV_SELECTS_US, "0f:80:20:00:10:00", "5f:81:10:00"};

START_TEST(choosing_our_input_is_a_press_only_while_it_is_dark)
{
    use_screen(SCREEN_BURNING);
    ck_assert(!hear(choices[_i]).is_press);
    use_screen(SCREEN_DARK);
    ck_assert(!hear("0f:85").is_press && !hear("0f:86:20:00").is_press);
    ck_assert(hear(choices[_i]).is_press);
}
END_TEST

START_TEST(a_missing_tv_is_a_problem_unless_it_is_meant_to_sleep)
{
    struct cec_msg unanswered = cec_player_update(&player, SCREEN_BURNING, true, now).replies[0];

    ck_assert_ptr_null(cec_player_problem(&player));
    unanswered.sequence = 1;
    unanswered.tx_status = CEC_TX_STATUS_NACK | CEC_TX_STATUS_MAX_RETRIES;
    cec_player_receive(&player, &unanswered, now);
    ck_assert_pstr_eq(cec_player_problem(&player), "no answer from the TV over CEC");
    hear(TV_IS_ON);
    ck_assert_ptr_null(cec_player_problem(&player));
    cec_player_set_address(&player, 0x1000, 0, now);
    ck_assert_pstr_eq(cec_player_problem(&player), "no address on the CEC bus");
    unplug();
    ck_assert_pstr_eq(cec_player_problem(&player), "no TV on the CEC adapter");
    use_screen(SCREEN_DARK);
    ck_assert_ptr_null(cec_player_problem(&player));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    ADD_TABLE_TEST(tests, it_answers_the_bus, exchanges);
    ADD_TABLE_TEST(tests, each_key_is_a_press_and_has_its_action, keys);
    ADD_TABLE_TEST(tests, a_power_key_is_not_even_input, power_keys);
    tcase_add_test(tests, a_held_key_repeats_until_it_is_released_or_times_out);
    tcase_add_test(tests, the_tv_follows_the_fire);
    ADD_TABLE_TEST(tests, another_source_is_neither_switched_off_nor_interrupted, other_sources);
    tcase_add_test(tests, a_tv_that_was_left_on_another_source_comes_on_if_it_is_off);
    tcase_add_test(tests, there_is_no_standby_when_we_cannot_know_what_shows);
    tcase_add_test(tests, a_tv_that_drops_hotplug_in_standby_is_woken_without_an_address);
    tcase_add_test(tests, a_dropped_link_neither_wakes_the_tv_nor_cancels_its_standby);
    tcase_add_test(tests, a_slow_tv_is_woken_until_it_is_on);
    tcase_add_test(tests, a_silent_tv_is_given_up_after_half_a_minute);
    ADD_TABLE_TEST(tests, a_route_that_a_starting_tv_chooses_is_undone, start_ups);
    ADD_TABLE_TEST(tests, a_viewer_or_a_tv_that_cannot_tell_its_power_ends_the_waking,
                   ends_of_waking);
    tcase_add_test(tests, a_key_from_the_tv_proves_that_we_are_shown);
    ADD_TABLE_TEST(tests, without_power_control_it_still_says_that_it_has_a_picture, requests);
    tcase_add_test(tests, power_control_begins_and_ends_at_once);
    ADD_TABLE_TEST(tests, choosing_our_input_is_a_press_only_while_it_is_dark, choices);
    tcase_add_test(tests, a_missing_tv_is_a_problem_unless_it_is_meant_to_sleep);
}
