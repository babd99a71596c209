#include "tests/unit/support/support.h"

#include "base/random.h"
#include "show/saver.h"

enum { GIVE_ALL = SAVER_DO_GIVE_BACK | SAVER_DO_UNGRAB, NO_DEADLINE = -1 };

static const struct saver_rules USUAL_RULES = {
    .idle = 60 * SECOND,
    .blank_after = 600 * SECOND,
    .closes_at = NEVER,
};

/* Times in ms. */
struct transition {
    int at;
    enum saver_event event;
    unsigned commands;
    int deadline;
};

#define BURNING                                                                                    \
    {60000, SAVER_TIMEOUT, SAVER_DO_TAKE, 63000},                                                  \
    {                                                                                              \
        60100, SAVER_TAKEN, 0, 660100                                                              \
    }

static const struct scenario {
    const char *name;
    struct transition transitions[10];
} scenarios[] = {
    {"input puts the deadline off",
     {{30000, SAVER_INPUT, 0, 90000},
      {60000, SAVER_TIMEOUT, 0, 90000},
      {70000, SAVER_ALL_UP, 0, 90000},
      {90000, SAVER_TIMEOUT, SAVER_DO_TAKE, 93000}}},
    {"the grab outlasts the waking key and a double tap",
     {BURNING,
      {70000, SAVER_PRESS, SAVER_DO_GIVE_BACK, 73000},
      {70100, SAVER_ALL_UP, 0, 70300},
      {70200, SAVER_PRESS, 0, 73000},
      {70250, SAVER_ALL_UP, 0, 70450},
      {70450, SAVER_TIMEOUT, SAVER_DO_UNGRAB, 130450}}},
    {"a moving mouse does not prolong it",
     {BURNING,
      {70000, SAVER_INPUT, SAVER_DO_GIVE_BACK, 70200},
      {70150, SAVER_INPUT, 0, 70200},
      {70200, SAVER_TIMEOUT, SAVER_DO_UNGRAB, 130200}}},
    {"a stuck key does not block the return",
     {BURNING,
      {70000, SAVER_PRESS, SAVER_DO_GIVE_BACK, 73000},
      {73000, SAVER_TIMEOUT, SAVER_DO_UNGRAB, 133000},
      {133000, SAVER_TIMEOUT, SAVER_DO_TAKE, 136000}}},
    {"a release does not wake", {BURNING, {61000, SAVER_ALL_UP, 0, 660100}}},
    {"it fades, blanks, and wakes straight to the kiosk",
     {BURNING,
      {660100, SAVER_TIMEOUT, SAVER_DO_FADE_OUT, 665100},
      {661200, SAVER_DARK, SAVER_DO_BLANK, NO_DEADLINE},
      {900000, SAVER_INPUT, SAVER_DO_GIVE_BACK, 900200}}},
    {"a fade that never ends blanks all the same, and START relights",
     {BURNING,
      {660100, SAVER_TIMEOUT, SAVER_DO_FADE_OUT, 665100},
      {665100, SAVER_TIMEOUT, SAVER_DO_BLANK, NO_DEADLINE},
      {700000, SAVER_START, SAVER_DO_TAKE, 703000}}},
    {"failures are reported once in a row, and retried ever later",
     {{1000, SAVER_START, SAVER_DO_TAKE, 4000},
      {4000, SAVER_TIMEOUT, SAVER_DO_LOG_FAILURE | GIVE_ALL, 14000},
      {14000, SAVER_TIMEOUT, SAVER_DO_TAKE, 17000},
      {14100, SAVER_FAILED, GIVE_ALL, 34100},
      {34100, SAVER_TIMEOUT, SAVER_DO_TAKE, 37100},
      {34200, SAVER_TAKEN, 0, 634200},
      {40000, SAVER_FAILED, SAVER_DO_LOG_FAILURE | GIVE_ALL, 50000}}},
    {"input in the middle of the switch calls it off",
     {{60000, SAVER_TIMEOUT, SAVER_DO_TAKE, 63000},
      {60010, SAVER_INPUT, SAVER_DO_GIVE_BACK, 60210},
      {60050, SAVER_TAKEN, 0, 60210}}},
    {"somebody switches away", {BURNING, {70000, SAVER_LOST, GIVE_ALL, 130000}}},
};

START_TEST(a_scenario_gives_the_expected_commands_and_deadlines)
{
    /* After 50 days, a count of milliseconds passes 32 bits in the middle of the scenario. */
    const nanoseconds start = ((INT64_C(1) << 32) - 65000) * MILLISECOND;
    struct saver saver = saver_init(USUAL_RULES, start);

    for (const struct transition *transition = scenarios[_i].transitions; transition->at;
         transition++) {
        unsigned commands =
            saver_update(&saver, transition->event, start + transition->at * MILLISECOND);
        int deadline =
            saver.deadline == NEVER ? NO_DEADLINE : (int)((saver.deadline - start) / MILLISECOND);

        ck_assert_msg(commands == transition->commands && deadline == transition->deadline,
                      "%s, at %d: commands %#x, deadline %d", scenarios[_i].name, transition->at,
                      commands, deadline);
    }
}
END_TEST

/* A screensaver whose commands always succeed at once. Its times are in whole seconds. */
struct rig {
    struct saver saver;
    struct saver_rules rules;
    nanoseconds now;
    bool fire_was_shown;
};

static struct rig make_rig(int burn_down_seconds)
{
    struct rig rig = {.rules = USUAL_RULES};

    rig.rules.blank_after = NEVER;
    rig.rules.burn_down = burn_down_seconds * SECOND;
    rig.saver = saver_init(rig.rules, 0);
    return rig;
}

static void obey(struct rig *rig, unsigned commands)
{
    if (commands & SAVER_DO_TAKE) {
        rig->fire_was_shown |= !(commands & SAVER_DO_BLACK_OUT);
        saver_update(&rig->saver, SAVER_TAKEN, rig->now);
    }
    saver_update(&rig->saver, SAVER_DARK, rig->now);
}

static void tell(struct rig *rig, enum saver_event event)
{
    obey(rig, saver_update(&rig->saver, event, rig->now));
}

static void apply_rules(struct rig *rig)
{
    obey(rig, saver_set_rules(&rig->saver, rig->rules, rig->now));
}

/* Runs until that second, and returns the name of the state then. */
static const char *state_at(struct rig *rig, int second)
{
    apply_rules(rig);
    while (rig->saver.deadline <= second * SECOND) {
        if (rig->saver.deadline > rig->now)
            rig->now = rig->saver.deadline;
        rig->rules.is_closed |= rig->now >= rig->rules.closes_at;
        apply_rules(rig);
        tell(rig, SAVER_TIMEOUT);
    }
    rig->now = second * SECOND;
    return (const char *[]){
        [PHASE_WAITING] = "waiting", [PHASE_BURNING] = "burning", [PHASE_DARK] = "dark"}
        [saver_phase(&rig->saver)];
}

static double level_at(struct rig *rig, int second)
{
    state_at(rig, second);
    return (double)saver_fire_level(&rig->saver, rig->now);
}

START_TEST(it_is_dark_from_the_end_of_the_hours_to_their_beginning)
{
    struct rig rig = make_rig(0);

    rig.rules.closes_at = 1000 * SECOND;
    ck_assert_str_eq(state_at(&rig, 999), "burning");
    ck_assert_str_eq(state_at(&rig, 1000), "dark");
    ck_assert_double_eq(level_at(&rig, 5000), 1);
    ck_assert(rig.saver.deadline == NEVER);
    rig.rules.is_closed = false;
    rig.rules.closes_at = NEVER;
    ck_assert_str_eq(state_at(&rig, 5000), "burning");
}
END_TEST

START_TEST(outside_the_hours_an_idle_kiosk_goes_dark_without_a_fire)
{
    struct rig rig = make_rig(100);

    rig.rules.is_closed = true;
    ck_assert_str_eq(state_at(&rig, 59), "waiting");
    ck_assert_str_eq(state_at(&rig, 60), "dark");
    tell(&rig, SAVER_INPUT);
    ck_assert_str_eq(state_at(&rig, 120), "waiting");
    ck_assert_str_eq(state_at(&rig, 121), "dark");
    ck_assert(!rig.fire_was_shown);
}
END_TEST

START_TEST(the_beginning_of_the_hours_does_not_cover_a_kiosk_in_use)
{
    struct rig rig = make_rig(0);

    rig.rules.is_closed = true;
    state_at(&rig, 30);
    rig.rules.is_closed = false;
    ck_assert_str_eq(state_at(&rig, 59), "waiting");
}
END_TEST

START_TEST(a_request_outside_the_hours_burns_for_the_idle_time)
{
    struct rig rig = make_rig(0);

    rig.rules.is_closed = true;
    state_at(&rig, 100);
    tell(&rig, SAVER_START);
    ck_assert_str_eq(state_at(&rig, 150), "burning");
    tell(&rig, SAVER_START);
    ck_assert_str_eq(state_at(&rig, 209), "burning");
    ck_assert_str_eq(state_at(&rig, 210), "dark");
}
END_TEST

START_TEST(a_burn_down_ends_on_time)
{
    struct rig rig = make_rig(100);

    if (_i)
        rig.rules.closes_at = 1000 * SECOND;
    else
        rig.rules.blank_after = 940 * SECOND;
    ck_assert_double_eq(level_at(&rig, 900), 1);
    ck_assert_double_eq_tol(level_at(&rig, 945), 0.5, 1e-4);
    ck_assert_double_eq(level_at(&rig, 991), 0);
    ck_assert_str_eq(state_at(&rig, 999), "burning");
    ck_assert_str_eq(state_at(&rig, 1000), "dark");
    ck_assert_double_eq(level_at(&rig, 2000), 0);
    tell(&rig, SAVER_START);
    ck_assert_double_eq(level_at(&rig, 2000), 1);
}
END_TEST

START_TEST(a_burn_down_that_does_not_fit_is_shortened)
{
    struct rig rig = make_rig(1000);

    rig.rules.blank_after = 100 * SECOND;
    ck_assert_double_eq(level_at(&rig, 60), 1);
    ck_assert_double_eq_tol(level_at(&rig, 105), 0.5, 1e-4);
    ck_assert_str_eq(state_at(&rig, 160), "dark");
}
END_TEST

START_TEST(a_jump_of_the_clock_starts_or_calls_off_a_burn_down)
{
    struct rig rig = make_rig(100);

    rig.rules.closes_at = 1000 * SECOND;
    ck_assert_double_lt(level_at(&rig, 950), 1);
    rig.rules.closes_at = 9000 * SECOND;
    ck_assert_double_eq(level_at(&rig, 2000), 1);
    rig.rules.is_closed = true;
    ck_assert_double_eq_tol(level_at(&rig, 2045), 0.5, 1e-4);
    ck_assert_str_eq(state_at(&rig, 2100), "dark");
}
END_TEST

START_TEST(sleep_burns_down_once_and_a_request_calls_it_off)
{
    struct rig rig = make_rig(100);

    state_at(&rig, 100);
    tell(&rig, SAVER_SLEEP);
    ck_assert_double_lt(level_at(&rig, 150), 0.5);
    tell(&rig, SAVER_START);
    ck_assert_double_eq(level_at(&rig, 300), 1);
    tell(&rig, SAVER_SLEEP);
    state_at(&rig, 350);
    tell(&rig, SAVER_SLEEP);
    ck_assert_str_eq(state_at(&rig, 399), "burning");
    ck_assert_str_eq(state_at(&rig, 400), "dark");
}
END_TEST

START_TEST(sleep_covers_a_kiosk_without_a_fire)
{
    struct rig rig = make_rig(100);

    tell(&rig, SAVER_SLEEP);
    ck_assert_str_eq(state_at(&rig, 0), "dark");
    ck_assert(!rig.fire_was_shown);
}
END_TEST

START_TEST(an_inhibitor_brings_the_kiosk_back_and_counts_as_use)
{
    struct rig rig = make_rig(0);

    ck_assert_str_eq(state_at(&rig, 100), "burning");
    rig.rules.is_inhibited = true;
    ck_assert_uint_eq(saver_set_rules(&rig.saver, rig.rules, rig.now), GIVE_ALL);
    ck_assert_str_eq(state_at(&rig, 1000), "waiting");
    rig.rules.is_inhibited = false;
    ck_assert_str_eq(state_at(&rig, 1059), "waiting");
    ck_assert_str_eq(state_at(&rig, 1060), "burning");
}
END_TEST

START_TEST(a_request_overrules_an_inhibitor)
{
    struct rig rig = make_rig(0);

    rig.rules.is_inhibited = true;
    state_at(&rig, 100);
    tell(&rig, SAVER_START);
    ck_assert_str_eq(state_at(&rig, 1000), "burning");
}
END_TEST

START_TEST(new_times_count_from_the_last_input_and_the_lighting)
{
    struct rig rig = make_rig(0);

    state_at(&rig, 10);
    rig.rules.idle = 20 * SECOND;
    ck_assert_str_eq(state_at(&rig, 19), "waiting");
    ck_assert_str_eq(state_at(&rig, 30), "burning");
    rig.rules.blank_after = 50 * SECOND;
    ck_assert_str_eq(state_at(&rig, 69), "burning");
    ck_assert_str_eq(state_at(&rig, 70), "dark");
}
END_TEST

static struct saver_rules random_rules(struct random *random, nanoseconds now)
{
    struct saver_rules rules = {.idle = SECOND, .blank_after = 2 * SECOND};

    rules.burn_down = random_between(random, 0, 3) * SECOND;
    rules.is_closed = random_between(random, 0, 1);
    rules.closes_at = now + random_between(random, 0, 5) * SECOND;
    rules.is_inhibited = random_between(random, 0, 3) == 0;
    return rules;
}

START_TEST(whatever_happens_input_brings_the_kiosk_back)
{
    struct saver saver = saver_init(USUAL_RULES, 0);
    struct random random = {1};
    bool has_screen = false, has_grab = false, invariants_hold = true;
    nanoseconds now = 0;

    for (int i = 0; i < 100000; i++) {
        enum saver_event event = random_between(&random, SAVER_TIMEOUT, SAVER_DARK);
        bool changes_rules = i % 4 == 0;

        now += random_between(&random, 0, SECOND);
        unsigned commands = changes_rules ? saver_set_rules(&saver, random_rules(&random, now), now)
                                          : saver_update(&saver, event, now);
        bool was_input = !changes_rules && (event == SAVER_INPUT || event == SAVER_PRESS);
        bool may_rest = saver.state == SAVER_BLANK ||
                        (saver.state == SAVER_WAITING && saver.rules.is_inhibited);

        has_screen = (commands & SAVER_DO_TAKE) || (has_screen && !(commands & SAVER_DO_GIVE_BACK));
        has_grab = (commands & SAVER_DO_TAKE) || (has_grab && !(commands & SAVER_DO_UNGRAB));
        invariants_hold &= !(has_screen && was_input);
        invariants_hold &= has_grab == (saver.state != SAVER_WAITING);
        invariants_hold &= (saver.deadline == NEVER) == may_rest;
    }
    ck_assert(invariants_hold);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, a_scenario_gives_the_expected_commands_and_deadlines, scenarios);
    tcase_add_test(tests, it_is_dark_from_the_end_of_the_hours_to_their_beginning);
    tcase_add_test(tests, outside_the_hours_an_idle_kiosk_goes_dark_without_a_fire);
    tcase_add_test(tests, the_beginning_of_the_hours_does_not_cover_a_kiosk_in_use);
    tcase_add_test(tests, a_request_outside_the_hours_burns_for_the_idle_time);
    tcase_add_loop_test(tests, a_burn_down_ends_on_time, 0, 2);
    tcase_add_test(tests, a_burn_down_that_does_not_fit_is_shortened);
    tcase_add_test(tests, a_jump_of_the_clock_starts_or_calls_off_a_burn_down);
    tcase_add_test(tests, sleep_burns_down_once_and_a_request_calls_it_off);
    tcase_add_test(tests, sleep_covers_a_kiosk_without_a_fire);
    tcase_add_test(tests, an_inhibitor_brings_the_kiosk_back_and_counts_as_use);
    tcase_add_test(tests, a_request_overrules_an_inhibitor);
    tcase_add_test(tests, new_times_count_from_the_last_input_and_the_lighting);
    tcase_add_test(tests, whatever_happens_input_brings_the_kiosk_back);
}
