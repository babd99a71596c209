/* Messages are written in hex: sender and receiver, opcode, operands. We are 4, at 1.0.0.0. */
#include "tests/unit/support/support.h"

#include <stdio.h>
#include <stdlib.h>

#include "input/cec_player.h"
#include "input/keymap.h"
#include "show/key_table.h"

#define IMAGE_VIEW_ON "40:04"
#define WE_ARE_SHOWN "4f:82:10:00 40:8e:00"
#define STANDBY "40:36"
#define ASK_POWER "40:8f"
#define TV_SELECTS_US "0f:86:10:00"

static struct cec_player player;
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
    return said(cec_player_set_screen(&player, screen));
}

static const char *plug_in(void)
{
    return said(cec_player_set_address(&player, 0x1000, 1 << CEC_LOG_ADDR_PLAYBACK_1));
}

static void unplug(void)
{
    cec_player_set_address(&player, CEC_PHYS_ADDR_INVALID, 0);
}

static void set_up(void)
{
    player = cec_player_init();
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
    {"0f:85", ""}, /* Nobody has asked us to take the TV. */
    {"04:8f", "40:90:00"},
    {"04:8d:02", "40:8e:00"},
    {"54:1a:01", "45:00:1a:00"},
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
    {"04:44:04", ACTION_CHANGE_PARAM, 1},   {"04:44:09", ACTION_HELP, KEYS_OF_REMOTE},
    {"04:44:0d", ACTION_CLOSE_OR_QUIT, 0},  {"04:44:21", ACTION_SCENE, 0},
    {"04:44:24", ACTION_SCENE, 3},          {"04:44:30", ACTION_NEXT_SCENE, 0},
    {"04:44:31", ACTION_PREVIOUS_SCENE, 0}, {"04:44:35", ACTION_HELP, KEYS_OF_REMOTE},
    {"04:44:41", ACTION_VOLUME, 1},         {"04:44:42", ACTION_VOLUME, -1},
    {"04:44:43", ACTION_MUTE, 0},           {"04:44:44", ACTION_PAUSE, 0},
    {"04:44:45", ACTION_EXTINGUISH, 0},     {"04:44:46", ACTION_PAUSE, 0},
    {"04:44:71", ACTION_NEXT_PALETTE, 0},   {"04:44:74", ACTION_NONE, 0},
    {"04:44:73", ACTION_SAVE, 0},           {"04:44:ff", ACTION_NONE, 0},
};

START_TEST(each_key_is_a_press_and_has_its_action)
{
    struct cec_reaction reaction = hear(keys[_i].heard);
    struct action action = keymap_action((struct keystroke){.code = reaction.key});

    ck_assert(reaction.is_press);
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
}
END_TEST

START_TEST(the_tv_follows_the_fire)
{
    ck_assert_str_eq(use_screen(SCREEN_NOT_OURS), "");
    ck_assert_str_eq(use_screen(SCREEN_BURNING), IMAGE_VIEW_ON " " WE_ARE_SHOWN);
    ck_assert_str_eq(use_screen(SCREEN_BURNING), "");
    ck_assert_str_eq(said(hear("0f:85")), WE_ARE_SHOWN);
    ck_assert_str_eq(use_screen(SCREEN_NOT_OURS), "");
    ck_assert_str_eq(use_screen(SCREEN_DARK), STANDBY);
    ck_assert_str_eq(use_screen(SCREEN_NOT_OURS), IMAGE_VIEW_ON " " WE_ARE_SHOWN);
}
END_TEST

static const char *const other_sources[] = {"8f:82:20:00", "0f:82:00:00", "0f:86:20:00",
                                            "0f:80:10:00:20:00", "5f:81:11:00"};

START_TEST(another_source_is_neither_switched_off_nor_interrupted)
{
    use_screen(SCREEN_BURNING);
    hear(other_sources[_i]);
    ck_assert_str_eq(said(hear("0f:85")), "");
    ck_assert_str_eq(use_screen(SCREEN_DARK), "");
    ck_assert_str_eq(use_screen(SCREEN_BURNING), ASK_POWER);
    ck_assert_str_eq(said(hear("04:90:00")), "");
    ck_assert_str_eq(said(hear("04:90:01")), "");
    hear(TV_SELECTS_US);
    ck_assert_str_eq(use_screen(SCREEN_DARK), STANDBY);
}
END_TEST

START_TEST(a_tv_that_was_left_on_another_source_comes_on_if_it_is_off)
{
    hear(other_sources[0]);
    ck_assert_str_eq(use_screen(SCREEN_BURNING), ASK_POWER);
    ck_assert_str_eq(said(hear("54:90:01")), "");
    ck_assert_str_eq(said(hear("04:90:01")), IMAGE_VIEW_ON " " WE_ARE_SHOWN);
}
END_TEST

START_TEST(there_is_no_standby_when_we_cannot_know_what_shows)
{
    ck_assert_str_eq(use_screen(SCREEN_DARK), "");
    use_screen(SCREEN_BURNING);
    hear("0f:36");
    ck_assert_str_eq(use_screen(SCREEN_DARK), "");
    use_screen(SCREEN_BURNING);
    unplug();
    ck_assert_str_eq(plug_in(), "");
    ck_assert_str_eq(use_screen(SCREEN_DARK), "");
}
END_TEST

START_TEST(a_tv_that_drops_hotplug_in_standby_is_woken_without_an_address)
{
    unplug();
    ck_assert_str_eq(use_screen(SCREEN_BURNING), "f0:04");
    ck_assert_str_eq(plug_in(), IMAGE_VIEW_ON " " WE_ARE_SHOWN);
    unplug(); /* It pulses the signal as it starts, and then asks who is showing. */
    ck_assert_str_eq(plug_in(), "");
    ck_assert_str_eq(said(hear("0f:85")), WE_ARE_SHOWN);
    ck_assert_str_eq(use_screen(SCREEN_DARK), STANDBY);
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
}
