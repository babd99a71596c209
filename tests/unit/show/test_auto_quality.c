#include "tests/unit/support/support.h"

#include "show/auto_quality.h"

/* What a step costs at each quality, and what the output of a frame costs, in ms. */
struct machine {
    double high, low, output;
};

static const struct frame_limits AT_60_HZ = {.step_rate = 60, .refresh_rate = 60};

/* Returns how often a setting changed. */
static int run(struct auto_quality *auto_quality, struct frame_limits limits,
               struct machine machine, int seconds)
{
    int changes = 0;

    for (nanoseconds now = 0; now < seconds * SECOND;) {
        double step = auto_quality->quality == QUALITY_HIGH ? machine.high : machine.low;
        struct frame_cost cost = {
            .step = (nanoseconds)(step * MILLISECOND),
            .output = (nanoseconds)(machine.output * MILLISECOND),
        };

        changes += auto_quality_observe(auto_quality, limits, cost);
        now += SECOND / auto_quality_frame_rate(auto_quality, limits);
    }
    return changes;
}

static const struct {
    const char *name;
    struct machine machine;
    struct frame_limits limits;
    enum fire_quality quality;
    int frame_rate, changes;
} cases[] = {
    {"just fast enough", {10, 4, 6}, {60, 60, 0}, QUALITY_HIGH, 60, 0},
    {"a slow simulation", {15, 6, 4}, {60, 60, 0}, QUALITY_LOW, 60, 1},
    {"a slow upscale", {4, 2, 15}, {60, 60, 0}, QUALITY_HIGH, 30, 1},
    {"a very slow upscale", {4, 2, 30}, {60, 60, 0}, QUALITY_HIGH, 20, 2},
    {"both slow", {20, 8, 14}, {60, 60, 0}, QUALITY_LOW, 30, 2},
    {"the frame rate can go no lower", {4, 2, 42}, {60, 60, 0}, QUALITY_LOW, 20, 3},
    {"fewer frames would not help", {40, 17, 1}, {60, 60, 0}, QUALITY_LOW, 60, 1},
    {"a lower quality would not help", {1, 0.5, 60}, {60, 60, 0}, QUALITY_HIGH, 20, 2},
    {"a 4K TV at 30 Hz has twice the time", {4, 2, 22}, {60, 30, 0}, QUALITY_HIGH, 30, 0},
    {"70 steps on 60 Hz", {1, 1, 15}, {70, 60, 0}, QUALITY_HIGH, 60, 0},
    {"half of 50 Hz", {4, 2, 20}, {60, 50, 0}, QUALITY_HIGH, 25, 1},
    {"half of 60 Hz, not of 70 steps", {1, 1, 20}, {70, 60, 0}, QUALITY_HIGH, 30, 1},
    {"a fast monitor gets one frame a step", {5, 2, 10}, {60, 144, 0}, QUALITY_HIGH, 60, 0},
    {"an unknown monitor too", {5, 2, 10}, {60, 0, 0}, QUALITY_HIGH, 60, 0},
    {"the user's limit", {4, 2, 35}, {60, 60, 20}, QUALITY_HIGH, 20, 0},
    {"a low rate is not divided", {4, 2, 42}, {60, 60, 20}, QUALITY_LOW, 20, 1},
};

START_TEST(it_relieves_the_stage_that_is_late)
{
    struct auto_quality auto_quality = {0};
    int changes = run(&auto_quality, cases[_i].limits, cases[_i].machine, 600);
    int frame_rate = auto_quality_frame_rate(&auto_quality, cases[_i].limits);

    ck_assert_msg(auto_quality.quality == cases[_i].quality && frame_rate == cases[_i].frame_rate &&
                      changes == cases[_i].changes,
                  "%s: quality %d, %d frames a second, %d changes", cases[_i].name,
                  auto_quality.quality, frame_rate, changes);
}
END_TEST

START_TEST(a_few_late_frames_change_nothing)
{
    struct auto_quality auto_quality = {0};
    bool changed = false;

    for (int frame = 0; frame < 6000; frame++) {
        struct frame_cost cost = {.step = (frame % 5 ? 5 : 30) * MILLISECOND};

        changed |= auto_quality_observe(&auto_quality, AT_60_HZ, cost);
    }
    ck_assert(!changed);
}
END_TEST

START_TEST(it_recovers_when_the_load_has_gone)
{
    const struct machine idle = {3, 1, 2};
    struct auto_quality auto_quality = {0};

    ck_assert_int_eq(run(&auto_quality, AT_60_HZ, (struct machine){20, 8, 14}, 60), 2);
    ck_assert_int_eq(run(&auto_quality, AT_60_HZ, idle, 25), 0);
    ck_assert_int_eq(run(&auto_quality, AT_60_HZ, idle, 15), 1);
    ck_assert_int_eq(auto_quality_frame_rate(&auto_quality, AT_60_HZ), 60);
    ck_assert_int_eq(run(&auto_quality, AT_60_HZ, idle, 130), 1);
    ck_assert_int_eq(auto_quality.quality, QUALITY_HIGH);
}
END_TEST

START_TEST(a_machine_on_the_edge_does_not_oscillate)
{
    const struct machine machine = {18, 3, 1};
    struct auto_quality auto_quality = {0};

    run(&auto_quality, AT_60_HZ, machine, 3600);
    ck_assert_int_le(run(&auto_quality, AT_60_HZ, machine, 3600), 2);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, it_relieves_the_stage_that_is_late, cases);
    tcase_add_test(tests, a_few_late_frames_change_nothing);
    tcase_add_test(tests, it_recovers_when_the_load_has_gone);
    tcase_add_test(tests, a_machine_on_the_edge_does_not_oscillate);
}
