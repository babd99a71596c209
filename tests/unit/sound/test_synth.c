/* The synthesiser, driven by scripted activity. */
#include "tests/unit/support/support.h"

#include <string.h>

#include "show/scene_list.h"
#include "sound/synth/synth.h"
#include "tests/unit/sound/listening.h"

enum { MS = SAMPLE_RATE / 1000, STEP = SAMPLE_RATE / 60, LONGEST = 10 * SAMPLE_RATE };

static const struct fire_activity BURNING = {.burn_rate = 1, .embers = 0.7f}, COLD = {0};

static struct synth synth;
static const struct sound_character *character;
static struct sample out[LONGEST];

static void start(const char *scene, int volume)
{
    character = sound_character_of(scene);
    synth_init(&synth, 1);
    synth_set_volume(&synth, volume, 1);
}

/* Hears the activity once, and fills the start of `out`. Returns the level. */
static double play(struct fire_activity activity, int count)
{
    synth_hear(&synth, character, &activity);
    synth_render(&synth, out, count);
    return rms_level(out, count);
}

static void set_up(void)
{
    start("hearth", VOLUME_MAX);
}

static struct fire_activity event_in_silence(enum fire_event_kind kind, float position,
                                             float strength)
{
    play(COLD, SAMPLE_RATE);
    return (struct fire_activity){.event_count = 1, .events = {{kind, position, strength}}};
}

START_TEST(every_scene_has_a_character)
{
    ck_assert_ptr_nonnull(sound_character_of(scenes[_i].name));
}
END_TEST

START_TEST(a_seed_repeats_the_sound_however_it_is_split)
{
    static struct sample pieces[SAMPLE_RATE];
    struct random random = {7};

    play(BURNING, SAMPLE_RATE);
    set_up();
    synth_hear(&synth, character, &BURNING);
    for (int done = 0, count; done < SAMPLE_RATE; done += count) {
        count = min_int(random_between(&random, 0, 200), SAMPLE_RATE - done);
        synth_render(&synth, pieces + done, count);
    }
    ck_assert(memcmp(pieces, out, sizeof pieces) == 0);

    synth_init(&synth, 2);
    synth_set_volume(&synth, VOLUME_MAX, 1);
    play(BURNING, SAMPLE_RATE);
    ck_assert(memcmp(pieces, out, sizeof pieces) != 0);
}
END_TEST

START_TEST(a_cold_fire_is_exact_silence)
{
    play(COLD, SAMPLE_RATE);
    ck_assert_int_eq(peak_magnitude(out, SAMPLE_RATE), 0);
    ck_assert(!synth_is_audible(&synth));

    ck_assert_double_gt(play(BURNING, SAMPLE_RATE), -45);
    ck_assert(synth_is_audible(&synth));
    for (int second = 0; second < 2; second++)
        play((struct fire_activity){.burn_rate = 0.004f, .embers = 0.004f}, SAMPLE_RATE);
    ck_assert_int_eq(peak_magnitude(out, SAMPLE_RATE), 0);
    ck_assert(!synth_is_audible(&synth));
}
END_TEST

START_TEST(the_roar_follows_the_burn_rate)
{
    enum { LENGTH = 4 * SAMPLE_RATE };

    play((struct fire_activity){.burn_rate = 0.5f}, LENGTH);
    double small = band_level(out, LENGTH, 40, 180);
    play((struct fire_activity){.burn_rate = 2}, LENGTH);
    ck_assert_double_eq_tol(band_level(out, LENGTH, 40, 180) - small, 12, 3);
}
END_TEST

/* The limits lie around the figures of a recorded fireplace and a recorded campfire. */
START_TEST(the_hearth_has_the_figures_of_a_real_fire)
{
    struct fire_activity activity = BURNING;

    for (int step = 0; step < LONGEST / STEP; step++) {
        activity.event_count = step % 120 == 60;
        activity.events[0] = (struct fire_event){FIRE_EVENT_CRACK, 0, step == 300 ? 0.7f : 0.1f};
        synth_hear(&synth, character, &activity);
        synth_render(&synth, &out[(size_t)step * STEP], STEP);
    }

    double whole = rms_level(out, LONGEST), peak = mono(out[find_peak(out, LONGEST)]);
    ck_assert_double_gt(band_level(out, LONGEST, 40, 180) - whole, -18);
    ck_assert_double_lt(band_level(out, LONGEST, 350, 1400) - whole, -6);
    ck_assert_double_gt(band_level(out, LONGEST, 2800, 20000) - whole, -9);
    ck_assert_double_gt(decibels(peak * peak) - whole, 26);
    ck_assert_double_eq_tol(snaps_per_second(out, LONGEST), 9, 7);
}
END_TEST

START_TEST(embers_only_tick)
{
    int silent = 0;
    double level = play((struct fire_activity){.embers = 0.7f}, LONGEST);

    for (int i = 0; i < LONGEST; i++)
        silent += magnitude(out[i]) == 0;
    ck_assert_int_gt(silent, LONGEST * 8 / 10);
    ck_assert_double_lt(band_level(out, LONGEST, 40, 180), level - 30);
    ck_assert_double_eq_tol(snaps_per_second(out, LONGEST), 4.5, 3.5);
}
END_TEST

START_TEST(snaps_come_in_bursts)
{
    enum { WINDOW = 500 * MS, WINDOWS = 80 };
    double sum = 0, sum_of_squares = 0;

    for (int i = 0; i < WINDOWS; i++) {
        play(BURNING, WINDOW);
        double snaps = snaps_per_second(out, WINDOW) * WINDOW / SAMPLE_RATE;
        sum += snaps;
        sum_of_squares += snaps * snaps;
    }
    /* Independent snaps would have a variance equal to their mean, and regular ones less. */
    double mean = sum / WINDOWS, variance = sum_of_squares / WINDOWS - mean * mean;
    ck_assert_double_gt(variance, 1.3 * mean);
}
END_TEST

START_TEST(a_pop_is_prompt_sharp_and_on_its_side)
{
    float position = _i ? 0.7f : -0.7f;

    play(event_in_silence(FIRE_EVENT_CRACK, position, 1), 30 * MS);
    int peak = find_peak(out, 30 * MS);
    int near = abs(_i ? out[peak].right : out[peak].left);
    int far = abs(_i ? out[peak].left : out[peak].right);

    ck_assert_int_lt(peak, 10 * MS);
    ck_assert_int_gt(near, 20000);
    ck_assert_int_gt(near, far * 5 / 4);
    ck_assert_double_lt(rms_level(out + peak + 4 * MS, MS), rms_level(out + peak, MS) - 10);
}
END_TEST

START_TEST(only_what_the_picture_shows_is_loud)
{
    play(BURNING, LONGEST);
    int loudest_snap = peak_magnitude(out, LONGEST);

    play(event_in_silence(FIRE_EVENT_CRACK, 0, 1), 30 * MS);
    ck_assert_int_gt(peak_magnitude(out, 30 * MS), loudest_snap * 3 / 2);
}
END_TEST

START_TEST(a_settling_log_thuds)
{
    play(event_in_silence(FIRE_EVENT_SETTLE, 0, 0.5f), 100 * MS);
    double low = band_level(out, 100 * MS, 40, 500);

    ck_assert_double_gt(low, -30);
    ck_assert_double_gt(low, band_level(out, 100 * MS, 2800, 20000) + 6);
}
END_TEST

START_TEST(a_flare_whooshes)
{
    play(BURNING, SAMPLE_RATE);
    double before = band_level(out, SAMPLE_RATE, 350, 1400);

    play((struct fire_activity){.burn_rate = 1, .flare = 1}, 400 * MS);
    ck_assert_double_gt(band_level(out, 400 * MS, 350, 1400), before + 12);
    ck_assert_double_lt(band_level(out, 10 * MS, 350, 1400), before + 12); /* It swells. */
}
END_TEST

START_TEST(the_bonfire_is_wilder_and_the_candle_almost_silent)
{
    double hearth = play(BURNING, LONGEST), hearth_snaps = snaps_per_second(out, LONGEST);

    start("bonfire", VOLUME_MAX);
    ck_assert_double_gt(play(BURNING, LONGEST), hearth + 2);
    ck_assert_double_gt(snaps_per_second(out, LONGEST), 1.3 * hearth_snaps);
    start("candle", VOLUME_MAX);
    ck_assert_double_eq_tol(play(BURNING, LONGEST), hearth - 27, 6);
}
END_TEST

START_TEST(the_wildest_fire_neither_clips_nor_has_an_offset)
{
    struct fire_activity wildest = {100, 1, 1, .event_count = FIRE_EVENTS_MAX};
    enum { STEPS = 300 };
    double sum = 0;
    int peak = 0;

    start("bonfire", VOLUME_MAX);
    for (int i = 0; i < FIRE_EVENTS_MAX; i++)
        wildest.events[i] = (struct fire_event){i % 2, -1, 1};
    for (int step = 0; step < STEPS; step++) {
        play(wildest, STEP);
        peak = max_int(peak, peak_magnitude(out, STEP));
        for (int i = 0; i < STEP; i++)
            sum += mono(out[i]);
    }
    ck_assert_int_gt(peak, 28000);
    ck_assert_int_lt(peak, 29300);
    ck_assert_double_lt(fabs(sum / (STEPS * STEP)), 1e-3);
}
END_TEST

START_TEST(the_volume_goes_in_equal_steps_of_loudness)
{
    double full = play(BURNING, SAMPLE_RATE);

    for (int volume = 10; volume < VOLUME_MAX; volume += 10) {
        start("hearth", volume);
        ck_assert_double_eq_tol(play(BURNING, SAMPLE_RATE), full - 0.4 * (100 - volume), 0.5);
    }
    start("hearth", 0);
    play(BURNING, SAMPLE_RATE);
    ck_assert_int_eq(peak_magnitude(out, SAMPLE_RATE), 0);
    ck_assert(!synth_is_audible(&synth));
}
END_TEST

/* A second synthesiser at a steady volume shows what gain each sample has had. */
START_TEST(a_change_of_volume_glides)
{
    static struct sample steady[200 * MS];

    play(BURNING, SAMPLE_RATE);
    struct synth reference = synth;
    for (int volume = 0; volume <= VOLUME_MAX; volume += VOLUME_MAX) {
        synth_set_volume(&synth, volume, 1);
        synth_render(&synth, out, COUNT(steady));
        synth_render(&reference, steady, COUNT(steady));

        double last_gain = volume ? 0 : 1;
        for (int i = 0, last = -1; i < (int)COUNT(steady); i++) {
            if (abs(steady[i].left) < 300)
                continue;
            double gain = (double)out[i].left / steady[i].left;
            if (fabs(gain - last_gain) > 0.008 + 0.003 * (i - last))
                ck_abort_msg("the gain jumps from %f to %f at sample %d", last_gain, gain, i);
            last_gain = gain;
            last = i;
        }
        ck_assert_double_eq_tol(last_gain, volume ? 1 : 0, 0.01);
    }
}
END_TEST

START_TEST(a_restart_fades_in_and_forgets_old_events)
{
    struct fire_activity pop = event_in_silence(FIRE_EVENT_CRACK, 0, 1);

    synth_hear(&synth, character, &pop);
    synth_restart(&synth);
    play(COLD, 100 * MS);
    ck_assert_int_eq(peak_magnitude(out, 100 * MS), 0);

    play(BURNING, SAMPLE_RATE);
    synth_restart(&synth);
    double level = play(BURNING, 100 * MS);
    ck_assert_double_lt(rms_level(out, MS / 4), level - 20);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    ADD_TABLE_TEST(tests, every_scene_has_a_character, scenes);
    tcase_add_test(tests, a_seed_repeats_the_sound_however_it_is_split);
    tcase_add_test(tests, a_cold_fire_is_exact_silence);
    tcase_add_test(tests, the_roar_follows_the_burn_rate);
    tcase_add_test(tests, the_hearth_has_the_figures_of_a_real_fire);
    tcase_add_test(tests, embers_only_tick);
    tcase_add_test(tests, snaps_come_in_bursts);
    tcase_add_loop_test(tests, a_pop_is_prompt_sharp_and_on_its_side, 0, 2);
    tcase_add_test(tests, only_what_the_picture_shows_is_loud);
    tcase_add_test(tests, a_settling_log_thuds);
    tcase_add_test(tests, a_flare_whooshes);
    tcase_add_test(tests, the_bonfire_is_wilder_and_the_candle_almost_silent);
    tcase_add_test(tests, the_wildest_fire_neither_clips_nor_has_an_offset);
    tcase_add_test(tests, the_volume_goes_in_equal_steps_of_loudness);
    tcase_add_test(tests, a_change_of_volume_glides);
    tcase_add_test(tests, a_restart_fades_in_and_forgets_old_events);
}
