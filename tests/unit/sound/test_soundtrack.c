/* The sound of the real scenes, from the options and the keys to a WAV file or a fake card. */
#include "tests/unit/support/support.h"

#include <errno.h>
#include <linux/input-event-codes.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "app/modes/modes.h"
#include "input/keymap.h"
#include "system/signals.h"
#include "tests/unit/app/app_rig.h"
#include "tests/unit/sound/fake_alsa.h"
#include "tests/unit/sound/listening.h"

enum { MS = SAMPLE_RATE / 1000, HEADER_SIZE = 44, HEARTH = 0, CLASSIC = 3 };

static struct options options;

static uint8_t header[HEADER_SIZE];
static struct sample recorded[20 * SAMPLE_RATE];
static int recorded_count;

static void set_up(void)
{
    fake_alsa_reset();
    options_init(&options);
    options.scene = CLASSIC;
    options.seed = (struct seed){.given = true, .value = 1};
    options.skip = 60;
    options.frames = 35;
    options.quality = QUALITY_OPTION_LOW;
    signals_block();
}

static enum exit_code try_to_record(void)
{
    snprintf(options.record, sizeof options.record, "%s", scratch_path("fire.WAV"));
    ck_assert_int_eq(start_app(&options), EXIT_DONE);
    enum exit_code code = run_record(&playback);
    app_finish(&app);
    return code;
}

/* Records a WAV file, and returns its level. */
static double record(void)
{
    ck_assert_int_eq(try_to_record(), EXIT_DONE);
    FILE *file = fopen(options.record, "rb");
    ck_assert_uint_eq(fread(header, HEADER_SIZE, 1, file), 1);
    recorded_count = (int)fread(recorded, sizeof recorded[0], COUNT(recorded), file);
    fclose(file);
    ck_assert_int_eq(fake_alsa.calls, 0);
    return rms_level(recorded, recorded_count);
}

START_TEST(a_wav_has_the_length_of_its_steps_and_soft_ends)
{
    static const char expected[] = "RIFF\x24\x77\x01\0WAVEfmt \x10\0\0\0\x01\0\x02\0\x80\xbb\0\0"
                                   "\0\xee\x02\0\x04\0\x10\0data\0\x77\x01\0";
    double level = record();

    ck_assert_mem_eq(header, expected, HEADER_SIZE);
    ck_assert_int_eq(recorded_count, SAMPLE_RATE / 2);
    ck_assert_double_lt(rms_level(recorded, 8), level - 20);
    ck_assert_double_lt(rms_level(recorded + recorded_count - 8, 8), level - 20);
}
END_TEST

START_TEST(a_seed_repeats_the_wav_and_volume_0_records_at_80)
{
    static struct sample first[SAMPLE_RATE / 2];
    double level = record();

    memcpy(first, recorded, sizeof first);
    options.volume = 80;
    record();
    ck_assert(memcmp(first, recorded, sizeof first) == 0);
    options.volume = 55;
    ck_assert_double_eq_tol(record(), level - 10, 0.2);
    options.volume = 80;
    options.seed.value++;
    record();
    ck_assert(memcmp(first, recorded, sizeof first) != 0);
}
END_TEST

START_TEST(every_scene_sounds_when_lit_and_is_silent_when_cold)
{
    options.scene = _i;
    ck_assert_double_gt(record(), strcmp(scenes[_i].name, "candle") == 0 ? -85 : -55);
    options.unlit = true;
    record();
    ck_assert_int_eq(peak_magnitude(recorded, recorded_count), 0);
}
END_TEST

START_TEST(a_failed_wav_leaves_the_old_file)
{
    struct rlimit before;

    scratch_file("fire.WAV", "precious", 8);
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){2000, before.rlim_max});
    enum exit_code code = try_to_record();
    setrlimit(RLIMIT_FSIZE, &before);
    ck_assert_int_eq(code, EXIT_FAILED);
    expect_log("cannot write");

    options.frames = INT_MAX;
    ck_assert_int_eq(try_to_record(), EXIT_BAD_INPUT);
    expect_log("at most 1565873 steps");

    options.frames = 10;
    raise(SIGINT);
    ck_assert_int_eq(try_to_record(), EXIT_FAILED);
    expect_log("interrupted");
    ck_assert_str_eq(read_whole_file(options.record, NULL), "precious");
}
END_TEST

static void start(int volume)
{
    options.volume = volume;
    ck_assert_int_eq(start_app(&options), EXIT_DONE);
    playback_skip(&playback);
    playback_resume(&playback, fake_alsa.now);
}

/* Runs the loop of a terminal preview, and returns the last picture. */
static const struct picture *run_for(nanoseconds span)
{
    const struct picture *last = NULL;

    for (nanoseconds end = fake_alsa.now + span; fake_alsa.now < end;) {
        const struct picture *picture = playback_advance(&playback, fake_alsa.now);

        if (picture) {
            playback_shown(&playback, 0);
            last = picture;
        }
        nanoseconds deadline = earlier(app_play_sound(&app, NULL), end);
        deadline = earlier(deadline, playback_deadline(&playback));
        if (deadline > fake_alsa.now)
            fake_alsa_pass_time(deadline - fake_alsa.now);
    }
    return last;
}

/* Returns the level of the next 0.3 s. */
static double hear_level(void)
{
    int from = fake_alsa.heard_count;

    run_for(300 * MILLISECOND);
    return rms_level(fake_alsa.heard + from, max_int(fake_alsa.heard_count - from, 1));
}

static void press(unsigned code)
{
    interaction_act(&app, keymap_action((struct keystroke){.code = code}), NULL, 0);
}

START_TEST(the_frames_are_the_same_with_sound_without_it_and_with_a_busy_card)
{
    static struct frame silent;

    start(0);
    silent = run_for(SECOND)->frame;
    int64_t frames = playback.stats.frames;
    ck_assert_int_eq(fake_alsa.calls, 0);
    app_finish(&app);

    fake_alsa.open_error = _i ? -EBUSY : 0;
    start(80);
    ck_assert(memcmp(&run_for(SECOND)->frame, &silent, sizeof silent) == 0);
    ck_assert_int_eq(playback.stats.frames, frames);
    if (_i)
        expect_log("another program");
    else
        ck_assert_double_gt(hear_level(), -55);
    app_finish(&app);
}
END_TEST

/* A second's steps take 0.2 s here, which is longer than the card's queue. */
START_TEST(a_slow_machine_at_one_frame_a_second_keeps_the_card_fed)
{
    options.fps = 1;
    fake_alsa.clock_read_cost = 3 * MILLISECOND;
    start(80);
    run_for(3 * SECOND);
    ck_assert_int_le(playback.stats.frames, 4);
    ck_assert_int_gt(fake_alsa.heard_count, 2900 * MS);
    ck_assert_int_eq(fake_alsa.underruns, 0);
    app_finish(&app);
}
END_TEST

START_TEST(the_keys_set_the_volume)
{
    start(0);
    press(KEY_MINUS);
    ck_assert_int_eq(app.options->volume, 0);
    press(KEY_KPPLUS);
    ck_assert_int_eq(app.options->volume, 5);
    for (int i = 0; i < 30; i++)
        press(KEY_VOLUMEUP);
    ck_assert_int_eq(app.options->volume, 100);
    ck_assert_double_gt(hear_level(), -45);

    press(KEY_MUTE);
    ck_assert_ptr_nonnull(strstr(ui_readout(&app.ui)->lines[0], "muted"));
    press(KEY_VOLUMEDOWN);
    ck_assert_int_eq(app.options->volume, 95);
    ck_assert(keymap_action((struct keystroke){.code = KEY_MINUS, .repeated = true}).number < 0);
    ck_assert(!keymap_action((struct keystroke){.code = KEY_M, .repeated = true}).kind);
    app_finish(&app);
}
END_TEST

static const unsigned silencing_keys[] = {KEY_M, KEY_P};

START_TEST(mute_and_pause_release_the_card_until_pressed_again)
{
    start(80);
    run_for(SECOND / 4);
    press(silencing_keys[_i]);
    run_for(SECOND / 4);
    ck_assert_double_lt(hear_level(), -120);
    run_for(SECOND);
    ck_assert(!fake_alsa.is_open);
    press(silencing_keys[_i]);
    ck_assert_double_gt(hear_level(), -55);
    app_finish(&app);
}
END_TEST

START_TEST(the_sound_fades_with_the_picture)
{
    start(100);
    show_fade(app.show, FADE_IN);
    double dim = hear_level();
    run_for(SECOND);
    double full = hear_level();
    ck_assert_double_lt(dim, full - 15);

    show_fade(app.show, FADE_OUT);
    run_for(SECOND / 2);
    ck_assert_double_eq_tol(hear_level(), full - 20, 12);
    run_for(2 * SECOND);
    ck_assert(!fake_alsa.is_open);
    app_finish(&app);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, a_wav_has_the_length_of_its_steps_and_soft_ends);
    tcase_add_test(tests, a_seed_repeats_the_wav_and_volume_0_records_at_80);
    ADD_TABLE_TEST(tests, every_scene_sounds_when_lit_and_is_silent_when_cold, scenes);
    tcase_add_test(tests, a_failed_wav_leaves_the_old_file);
    tcase_add_loop_test(tests, the_frames_are_the_same_with_sound_without_it_and_with_a_busy_card,
                        0, 2);
    tcase_add_test(tests, a_slow_machine_at_one_frame_a_second_keeps_the_card_fed);
    tcase_add_test(tests, the_keys_set_the_volume);
    ADD_TABLE_TEST(tests, mute_and_pause_release_the_card_until_pressed_again, silencing_keys);
    tcase_add_test(tests, the_sound_fades_with_the_picture);
}
