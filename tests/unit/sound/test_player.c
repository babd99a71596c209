/* The player, against a fake ALSA and a fake clock. */
#include "tests/unit/support/support.h"

#include <errno.h>

#include "sound/player.h"
#include "tests/unit/sound/fake_alsa.h"
#include "tests/unit/sound/listening.h"

enum { MS = SAMPLE_RATE / 1000 };

static const struct fire_activity BURNING = {.burn_rate = 1, .embers = 0.7f};

static struct synth synth;
static struct sound_player player;
static struct sound_route route;
static nanoseconds frame_interval;

static void hear(struct fire_activity activity)
{
    synth_hear(&synth, sound_character_of("hearth"), &activity);
}

static void set_up(void)
{
    fake_alsa_reset();
    synth_init(&synth, 1);
    synth_set_volume(&synth, VOLUME_MAX, 1);
    hear(BURNING);
    sound_player_init(&player, &synth);
    player.drm_folder = fake_monitor("HDMI-A-1", NULL);
    route = (struct sound_route){.device = "sysdefault:CARD=First", .connector = "HDMI-A-1"};
    frame_interval = SECOND / 60;
}

/* Wakes for each frame and for the player, as the program does. Returns the last deadline. */
static nanoseconds run_for(nanoseconds span)
{
    nanoseconds end = fake_alsa.now + span, deadline;

    do {
        nanoseconds next_frame = (fake_alsa.now / frame_interval + 1) * frame_interval;

        deadline = sound_player_update(&player, route, fake_alsa.now);
        if (deadline <= fake_alsa.now)
            ck_abort_msg("the loop would spin");
        fake_alsa_pass_time(earlier(earlier(deadline, next_frame), end) - fake_alsa.now);
    } while (fake_alsa.now < end);
    return deadline;
}

static void expect_sound(void)
{
    int start = fake_alsa.heard_count;

    run_for(SECOND / 2);
    ck_assert_int_ge(fake_alsa.heard_count - start, 400 * MS);
    ck_assert_double_gt(rms_level(fake_alsa.heard + start, 400 * MS), -45);
}

static void expect_move(const char *name, const char *line)
{
    run_for(4 * SECOND);
    expect_sound();
    ck_assert_str_eq(fake_alsa.name, name);
    expect_log(line);
    ck_assert_pstr_eq(sound_player_problem(&player), NULL);
}

/* Adds a second card, whose output leads to the monitor. */
static void plug_in_tv(void)
{
    fake_monitor("HDMI-A-1", (const uint8_t[]){1, 2, 3, 4});
    fake_alsa.cards[1] =
        (struct fake_card){"TV", "simple-card", .devices = {{FAKE_HDMI, {1, 2, 3, 4}}}};
}

START_TEST(at_volume_0_alsa_is_left_alone)
{
    route.device = "";
    synth_set_volume(&synth, 0, 1);
    ck_assert(run_for(5 * SECOND) == NEVER);
    sound_player_stop(&player);
    ck_assert_int_eq(fake_alsa.calls, 0);
}
END_TEST

START_TEST(the_card_plays_every_sample_once_and_in_order)
{
    static struct sample expected[2 * SAMPLE_RATE];
    struct synth reference = synth;

    run_for(3 * SECOND);
    synth_render(&reference, expected, COUNT(expected));
    ck_assert(memcmp(fake_alsa.heard, expected, sizeof expected) == 0);
    ck_assert_int_eq(fake_alsa.opens, 1);
}
END_TEST

/* A count of samples passes 32 bits within a day. */
START_TEST(after_years_it_plays_on_without_a_gap)
{
    fake_alsa.now = SECOND * 3600 * 24 * 365 * 10;
    run_for(SECOND / 2);
    player.samples_since_open = (INT64_C(1) << (31 + _i)) - SAMPLE_RATE / 4;
    expect_sound();
    ck_assert_int_gt(player.samples_since_open, INT64_C(1) << (31 + _i));
    ck_assert(fake_alsa.opens == 1 && fake_alsa.underruns == 0);
}
END_TEST

/* Over these 12 s, 10% of drift adds up to as much as a real card's 100 ppm does in three hours. */
static const struct {
    int fps;
    int buffer_size;
    double speed;
} clocks[] = {
    {60, 0, 1.1}, {60, 0, 0.9}, {1, 0, 1.1}, {1, 0, 0.9}, {7, 0, 1}, {1000, 0, 1}, {60, 16384, 1},
};

START_TEST(a_pop_follows_its_frame_within_100_ms_despite_drift)
{
    frame_interval = SECOND / clocks[_i].fps;
    fake_alsa.speed = clocks[_i].speed;
    fake_alsa.buffer_size = clocks[_i].buffer_size;
    run_for(12 * SECOND);

    int start = fake_alsa.heard_count;
    hear((struct fire_activity){1, .event_count = 1, .events = {{FIRE_EVENT_CRACK, 0, 1}}});
    run_for(SECOND / 2);
    ck_assert_int_lt(find_peak(fake_alsa.heard + start, 400 * MS), 100 * MS);
    ck_assert_int_gt(peak_magnitude(fake_alsa.heard + start, 100 * MS), 20000);
    ck_assert_int_eq(fake_alsa.underruns, 0);
}
END_TEST

static const struct {
    int config_error, open_error, params_error;
    const char *words;
} refusals[] = {
    {.open_error = -EBUSY, .words = "sysdefault:CARD=First: another program"},
    {.open_error = -ENOENT, .words = "--list audio"},
    {.open_error = -EACCES, .words = "group audio"},
    {.config_error = -EINVAL, .words = "/etc/asound.conf"},
    {.params_error = -EINVAL, .words = "48 kHz"},
};

START_TEST(a_refusal_costs_one_line_and_the_sound_comes_later)
{
    nanoseconds start = fake_alsa.now;

    fake_alsa.config_error = refusals[_i].config_error;
    fake_alsa.open_error = refusals[_i].open_error;
    fake_alsa.params_error = refusals[_i].params_error;
    sound_player_update(&player, route, start);
    ck_assert_msg(fake_alsa.now == start, "nothing waits for the card");
    run_for(60 * SECOND);
    sound_player_stop(&player); /* Another round of the screensaver is no news. */
    run_for(SECOND);
    expect_log(refusals[_i].words);
    ck_assert(!fake_alsa.is_open);
    ck_assert_int_lt(fake_alsa.calls, 100);

    fake_alsa.config_error = fake_alsa.open_error = fake_alsa.params_error = 0;
    run_for(2 * SECOND);
    expect_sound();
}
END_TEST

START_TEST(each_unplugging_costs_one_line)
{
    route.device = "";
    expect_move("sysdefault:CARD=First", "CARD=First, the first output that opens");
    for (int round = 0; round < 2; round++) {
        fake_alsa.stream_error = -ENODEV;
        fake_alsa.cards[0].id = NULL;
        run_for(20 * SECOND);
        expect_log("not found");
        ck_assert(!fake_alsa.is_open);

        fake_alsa.cards[0].id = round ? "First" : "Other";
        expect_move(round ? "sysdefault:CARD=First" : "sysdefault:CARD=Other", "sound plays on");
    }
}
END_TEST

START_TEST(a_failure_is_a_problem_only_while_sound_is_wanted)
{
    fake_alsa.open_error = -ENOENT;
    ck_assert_ptr_null(sound_player_problem(&player));
    run_for(SECOND);
    expect_log("not found");
    ck_assert_pstr_eq(sound_player_problem(&player), "no sound card");
    sound_player_stop(&player);
    ck_assert_ptr_null(sound_player_problem(&player));

    for (int volume = 0; volume <= 1; volume++) {
        synth_set_volume(&synth, volume, 1);
        run_for(SECOND);
        ck_assert_pstr_eq(sound_player_problem(&player), volume ? "no sound card" : NULL);
    }
    fake_alsa.open_error = 0;
    run_for(4 * SECOND);
    ck_assert_ptr_null(sound_player_problem(&player));
}
END_TEST

START_TEST(a_card_that_stands_still_is_opened_again)
{
    fake_alsa.speed = 0;
    run_for(120 * SECOND);
    expect_log("stopped playing");
    ck_assert_int_gt(fake_alsa.opens, 10);
    fake_alsa.speed = 1;
    run_for(2 * SECOND);
    expect_sound();
}
END_TEST

START_TEST(an_underrun_or_a_suspend_is_recovered_from_at_once)
{
    run_for(SECOND);
    if (_i)
        fake_alsa.stream_error = -ESTRPIPE;
    fake_alsa_pass_time(SECOND);

    int start = fake_alsa.heard_count;
    expect_sound();
    ck_assert_int_lt(peak_magnitude(fake_alsa.heard + start, 4), 30);
    ck_assert_int_eq(fake_alsa.opens, 1);
    ck_assert_int_eq(fake_alsa.underruns, !_i);
}
END_TEST

START_TEST(silence_releases_the_card)
{
    run_for(SECOND);
    if (_i)
        hear((struct fire_activity){0});
    else
        synth_set_volume(&synth, 0, 1);
    ck_assert(run_for(2 * SECOND) == NEVER);
    ck_assert(!fake_alsa.is_open);
    ck_assert_int_eq(peak_magnitude(fake_alsa.heard + fake_alsa.heard_count - MS, MS), 0);

    hear(BURNING);
    synth_set_volume(&synth, VOLUME_MAX, 1);
    expect_sound();
}
END_TEST

START_TEST(a_stop_fades_out_and_is_soon_over)
{
    run_for(SECOND + 3 * MILLISECOND * _i);
    nanoseconds start = fake_alsa.now;
    sound_player_stop(&player);
    ck_assert(!fake_alsa.is_open);
    ck_assert_int_le(fake_alsa.now - start, 110 * MILLISECOND);
    ck_assert_int_eq(fake_alsa.underruns, 0);

    int end = fake_alsa.heard_count;
    while (magnitude(fake_alsa.heard[end - 1]) == 0)
        end--;
    ck_assert_int_lt(end, fake_alsa.heard_count);
    ck_assert_double_lt(rms_level(fake_alsa.heard + end - MS / 4, MS / 4),
                        rms_level(fake_alsa.heard + end - 50 * MS, 40 * MS) - 20);
}
END_TEST

START_TEST(the_sound_moves_to_a_tv_that_comes_late)
{
    route.device = "";
    expect_move("sysdefault:CARD=First", "the first output that opens");
    plug_in_tv();
    expect_move("sysdefault:CARD=TV",
                "sound plays on sysdefault:CARD=TV, the monitor's own output");
    ck_assert(fake_alsa.opens == 2 && fake_alsa.underruns == 0);

    sound_player_stop(&player); /* The same choice is not announced again. */
    expect_sound();
}
END_TEST

START_TEST(the_owners_default_comes_first_whenever_it_opens)
{
    route.device = "";
    plug_in_tv();
    fake_alsa.config_path = "/etc/asound.conf";
    fake_alsa.config_text = "defaults.pcm.card 2";
    fake_alsa.refusals[0] = (struct fake_refusal){"sysdefault", -ENOENT};
    expect_move("sysdefault:CARD=TV", "CARD=TV instead of sysdefault: not found");
    ck_assert_int_eq(fake_alsa.opens, 1);
    fake_alsa.refusals[0].error = 0;
    expect_move("sysdefault", "sysdefault, the default in ALSA's configuration");
}
END_TEST

START_TEST(a_card_that_does_not_open_is_passed_over)
{
    route.device = "";
    fake_alsa.cards[1] = (struct fake_card){"Second", "USB-Audio", .devices = {{FAKE_ANALOGUE}}};
    fake_alsa.refusals[0] = (struct fake_refusal){"sysdefault:CARD=First", _i ? -EBUSY : -EIO};
    expect_move("sysdefault:CARD=Second", "instead of sysdefault:CARD=First");
}
END_TEST

START_TEST(a_busy_tv_is_waited_for_unless_another_card_plays_already)
{
    route.device = "";
    plug_in_tv();
    fake_alsa.refusals[0] = (struct fake_refusal){"sysdefault:CARD=TV", -EBUSY};
    run_for(5 * SECOND);
    expect_log("CARD=TV: another program");
    ck_assert_pstr_eq(sound_player_problem(&player), "the sound card is busy");

    fake_alsa.refusals[0].error = -ENODEV;
    expect_move("sysdefault:CARD=First", "instead of sysdefault:CARD=TV");
    fake_alsa.refusals[0].error = -EBUSY;
    run_for(5 * SECOND);
    expect_sound();
    ck_assert_int_eq(fake_alsa.opens, 1);
}
END_TEST

static const struct {
    const char *device, *also_refused, *advice;
} raw_devices[] = {
    {"hw:1,0", NULL, "hw:1,0 does not take 48 kHz 16-bit stereo; use plughw:1,0,"},
    {"hw:CARD=vc4hdmi,DEV=0", "plughw:CARD=vc4hdmi,DEV=0", "use sysdefault:CARD=vc4hdmi,"},
    {"front:1", NULL, "--list audio"},
};

START_TEST(a_refused_hw_device_is_given_a_name_that_works)
{
    route.device = raw_devices[_i].device;
    fake_alsa.refusals[0] = (struct fake_refusal){route.device, -EINVAL};
    fake_alsa.refusals[1] = (struct fake_refusal){raw_devices[_i].also_refused, -EINVAL};
    run_for(5 * SECOND);
    expect_log(raw_devices[_i].advice);
    ck_assert(!fake_alsa.is_open);
}
END_TEST

START_TEST(a_named_device_is_used_and_a_terminal_gets_the_default)
{
    route = (struct sound_route){.device = _i ? "plughw:7" : ""};
    expect_sound();
    ck_assert_str_eq(fake_alsa.name, _i ? "plughw:7" : "default");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, at_volume_0_alsa_is_left_alone);
    tcase_add_test(tests, the_card_plays_every_sample_once_and_in_order);
    tcase_add_loop_test(tests, after_years_it_plays_on_without_a_gap, 0, 2);
    ADD_TABLE_TEST(tests, a_pop_follows_its_frame_within_100_ms_despite_drift, clocks);
    ADD_TABLE_TEST(tests, a_refusal_costs_one_line_and_the_sound_comes_later, refusals);
    tcase_add_test(tests, each_unplugging_costs_one_line);
    tcase_add_test(tests, a_failure_is_a_problem_only_while_sound_is_wanted);
    tcase_add_test(tests, a_card_that_stands_still_is_opened_again);
    tcase_add_loop_test(tests, an_underrun_or_a_suspend_is_recovered_from_at_once, 0, 2);
    tcase_add_loop_test(tests, silence_releases_the_card, 0, 2);
    tcase_add_loop_test(tests, a_stop_fades_out_and_is_soon_over, 0, 6);
    tcase_add_test(tests, the_sound_moves_to_a_tv_that_comes_late);
    tcase_add_test(tests, the_owners_default_comes_first_whenever_it_opens);
    tcase_add_loop_test(tests, a_card_that_does_not_open_is_passed_over, 0, 2);
    tcase_add_test(tests, a_busy_tv_is_waited_for_unless_another_card_plays_already);
    ADD_TABLE_TEST(tests, a_refused_hw_device_is_given_a_name_that_works, raw_devices);
    tcase_add_loop_test(tests, a_named_device_is_used_and_a_terminal_gets_the_default, 0, 2);
}
