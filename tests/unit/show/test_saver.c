#include "tests/unit/support/support.h"

#include "base/random.h"
#include "show/saver.h"

enum { GIVE_ALL = SAVER_DO_GIVE_BACK | SAVER_DO_UNGRAB, NO_DEADLINE = -1 };

/* Times in ms. The idle time is 60 s, and it blanks after 600 s. */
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
      {4000, SAVER_TIMEOUT, SAVER_DO_COMPLAIN | GIVE_ALL, 14000},
      {14000, SAVER_TIMEOUT, SAVER_DO_TAKE, 17000},
      {14100, SAVER_FAILED, GIVE_ALL, 34100},
      {34100, SAVER_TIMEOUT, SAVER_DO_TAKE, 37100},
      {34200, SAVER_TAKEN, 0, 634200},
      {40000, SAVER_FAILED, SAVER_DO_COMPLAIN | GIVE_ALL, 50000}}},
    {"input in the middle of the switch calls it off",
     {{60000, SAVER_TIMEOUT, SAVER_DO_TAKE, 63000},
      {60010, SAVER_INPUT, SAVER_DO_GIVE_BACK, 60210},
      {60050, SAVER_TAKEN, 0, 60210}}},
    {"somebody switches away", {BURNING, {70000, SAVER_LOST, GIVE_ALL, 130000}}},
};

START_TEST(a_scenario_gives_the_expected_commands_and_deadlines)
{
    struct saver saver = saver_init(60 * SECOND, 600 * SECOND, 0);

    for (const struct transition *transition = scenarios[_i].transitions; transition->at;
         transition++) {
        unsigned commands = saver_update(&saver, transition->event, transition->at * MILLISECOND);
        int deadline = saver.deadline == NEVER ? NO_DEADLINE : (int)(saver.deadline / MILLISECOND);

        ck_assert_msg(commands == transition->commands && deadline == transition->deadline,
                      "%s, at %d: commands %#x, deadline %d", scenarios[_i].name, transition->at,
                      commands, deadline);
    }
}
END_TEST

START_TEST(whatever_happens_input_brings_the_kiosk_back)
{
    struct saver saver = saver_init(SECOND, 2 * SECOND, 0);
    struct random random = {1};
    bool has_screen = false, has_grab = false, invariants_hold = true;
    nanoseconds now = 0;

    for (int i = 0; i < 100000; i++) {
        enum saver_event event = random_between(&random, SAVER_TIMEOUT, SAVER_DARK);
        unsigned commands = saver_update(&saver, event, now += random_between(&random, 0, SECOND));

        has_screen = (commands & SAVER_DO_TAKE) || (has_screen && !(commands & SAVER_DO_GIVE_BACK));
        has_grab = (commands & SAVER_DO_TAKE) || (has_grab && !(commands & SAVER_DO_UNGRAB));
        invariants_hold &= !has_screen || (event != SAVER_INPUT && event != SAVER_PRESS);
        invariants_hold &= has_grab == (saver.state != SAVER_WAITING);
        invariants_hold &= saver.deadline != NEVER || saver.state == SAVER_BLANK;
    }
    ck_assert(invariants_hold);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, a_scenario_gives_the_expected_commands_and_deadlines, scenarios);
    tcase_add_test(tests, whatever_happens_input_brings_the_kiosk_back);
}
