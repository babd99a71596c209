#include "tests/unit/support/support.h"

#include "base/random.h"
#include "show/pace.h"

struct tally {
    int frames, steps, uneven_frames;
};

/* Simulates a minute on a monitor, where each frame waits for the last flip. 0 Hz: no vblank. */
static struct tally play(int rate, int limit, double hertz)
{
    struct pace pace = {.steps_per_second = rate, .frames_per_second = limit};
    struct random jitter = {1};
    struct tally tally = {0};
    int last_steps = 0;

    pace_restart(&pace, 0);
    for (nanoseconds now = 0; now < 60 * SECOND; now += random_between(&jitter, 0, MILLISECOND)) {
        int steps = pace_take_steps(&pace, now);
        if (!steps) {
            now = pace_deadline(&pace);
            continue;
        }
        tally.frames++;
        tally.steps += steps;
        tally.uneven_frames += now > 5 * SECOND && steps != last_steps;
        last_steps = steps;
        now += 2 * MILLISECOND;
        if (hertz > 0)
            now = (nanoseconds)((double)((int64_t)((double)now * hertz / SECOND) + 1) * SECOND /
                                hertz);
    }
    return tally;
}

static const double refresh_rates[] = {0,  5,     24, 29.97, 30,  50,   59.94,
                                       60, 60.05, 75, 120,   144, 16000};

START_TEST(the_speed_is_the_same_on_every_display)
{
    for (int rate = 60; rate <= 70; rate += 10)
        ck_assert_double_eq_tol(play(rate, rate, refresh_rates[_i]).steps / 60.0, rate,
                                rate * 0.006);
}
END_TEST

static const double near_multiples[] = {29.97, 59.94, 60, 60.05};

START_TEST(frames_get_equal_steps_near_a_multiple_of_the_step_rate)
{
    struct tally tally = play(60, 60, near_multiples[_i]);

    ck_assert_int_eq(tally.uneven_frames, 0);
    ck_assert_double_eq_tol(tally.frames, 60 * near_multiples[_i], 2.5);
}
END_TEST

static const int limits[] = {1, 7, 25, 30, 60};

START_TEST(a_limit_drops_frames_but_no_steps)
{
    struct tally tally = play(70, limits[_i], 0);

    ck_assert_double_eq_tol(tally.frames, 60 * limits[_i], 1.5);
    ck_assert_double_eq_tol(tally.steps, 60 * 70, 80);
}
END_TEST

START_TEST(a_stall_is_not_made_up_for)
{
    struct pace pace = {.steps_per_second = 60, .frames_per_second = 60};

    pace_restart(&pace, 0);
    ck_assert_int_lt(pace_take_steps(&pace, 3600 * SECOND), 40);
    ck_assert(pace_deadline(&pace) > 3600 * SECOND);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, the_speed_is_the_same_on_every_display, refresh_rates);
    ADD_TABLE_TEST(tests, frames_get_equal_steps_near_a_multiple_of_the_step_rate, near_multiples);
    ADD_TABLE_TEST(tests, a_limit_drops_frames_but_no_steps, limits);
    tcase_add_test(tests, a_stall_is_not_made_up_for);
}
