#include "tests/unit/support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "app/session/idle_policy.h"
#include "base/clock.h"
#include "options/hours/hours_parser.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
int __real_clock_gettime(clockid_t clock, struct timespec *time);
int __wrap_clock_gettime(clockid_t clock, struct timespec *time);
bool __real_sound_cards_are_playing(const char *folder);
bool __wrap_sound_cards_are_playing(const char *folder);

/* Friday 1 January 2027, 12:00 UTC. */
static const time_t FRIDAY_NOON = 1798804800;
static const nanoseconds HOUR = 3600 * SECOND;

static struct timespec wall_clock;
static struct options options;
static struct idle_policy policy;

int __wrap_clock_gettime(clockid_t clock, struct timespec *time)
{
    if (clock != CLOCK_REALTIME)
        return __real_clock_gettime(clock, time);
    *time = wall_clock;
    return 0;
}

bool __wrap_sound_cards_are_playing(const char *folder)
{
    ck_assert_str_eq(folder, "/proc/asound");
    return __real_sound_cards_are_playing(scratch_path("asound"));
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void set_up(void)
{
    char address[PATH_MAX];

    snprintf(address, sizeof address, "unix:path=%s", scratch_path("bus"));
    unlink(scratch_path("bus"));
    setenv("DBUS_SYSTEM_BUS_ADDRESS", address, 1);
    setenv("TZ", "UTC", 1);
    wall_clock = (struct timespec){.tv_sec = FRIDAY_NOON};
    options_init(&options);
    tzset();
    policy = (struct idle_policy){0};
}

static void tear_down(void)
{
    idle_policy_finish(&policy);
}

static struct saver_rules rules_at(nanoseconds now)
{
    idle_policy_configure(&policy, &options, now);
    return idle_policy_update(&policy,
                              &(struct saver){.state = SAVER_WAITING, .deadline = 9 * SECOND}, now);
}

static void set_hours(const char *text)
{
    struct diagnostics diagnostics = {0};

    ck_assert(hours_parse(text, &options.hours, &diagnostics));
}

/* Polls once, and returns how many descriptors were ready. */
static int dispatch(int timeout_ms, nanoseconds now)
{
    struct pollfd fd = logind_poll_fd(&policy.logind);
    int ready = poll(&fd, 1, timeout_ms);

    if (ready)
        logind_update(&policy.logind, now);
    return ready;
}

START_TEST(by_default_nothing_wakes_a_plain_fire)
{
    struct saver_rules rules = rules_at(0);

    ck_assert(!rules.is_closed && rules.closes_at == NEVER && !rules.is_inhibited);
    ck_assert(idle_policy_deadline(&policy) == NEVER);
    ck_assert_int_eq(dispatch(20, 0), 0);
}
END_TEST

START_TEST(new_hours_apply_at_once)
{
    wall_clock.tv_nsec = 250 * MILLISECOND;
    set_hours("9-17");
    ck_assert(rules_at(SECOND).closes_at == 5 * HOUR + 750 * MILLISECOND);
    set_hours("Sat");
    ck_assert(rules_at(SECOND).is_closed);
}
END_TEST

START_TEST(a_date_ends_the_hours)
{
    set_hours("always, Jan 2 off");
    ck_assert(!rules_at(0).is_closed && rules_at(0).closes_at == 12 * HOUR);
    wall_clock.tv_sec += 12 * 3600;
    ck_assert(rules_at(0).is_closed);
}
END_TEST

START_TEST(without_a_bus_it_tries_again_later)
{
    if (!require_feature("LOGIND"))
        return;
    options.watch = true;
    ck_assert(!rules_at(SECOND).is_inhibited);
    ck_assert(idle_policy_deadline(&policy) == 31 * SECOND);
    options.stay_awake = 0;
    rules_at(SECOND);
    ck_assert(idle_policy_deadline(&policy) == NEVER);
}
END_TEST

/* A call that waited for an answer would run into the test's timeout. */
START_TEST(a_bus_that_says_nothing_and_then_hangs_up_blocks_nothing)
{
    if (!require_feature("LOGIND"))
        return;

    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int server = socket(AF_UNIX, SOCK_STREAM, 0);

    snprintf(address.sun_path, sizeof address.sun_path, "%s", scratch_path("bus"));
    ck_assert(bind(server, (struct sockaddr *)&address, sizeof address) == 0);
    ck_assert(listen(server, 1) == 0);
    options.watch = true;
    for (int i = 0; i < 3; i++) {
        ck_assert(!rules_at(clock_now()).is_inhibited);
        dispatch(0, clock_now());
    }
    ck_assert_ptr_nonnull(policy.logind.bus);
    ck_assert(dispatch(0, clock_now()) == 0 && idle_policy_deadline(&policy) > clock_now());

    close(server);
    for (int i = 0; i < 3; i++) {
        dispatch(0, clock_now());
        rules_at(clock_now());
    }
    ck_assert_ptr_null(policy.logind.bus);
    expect_log("the system bus has hung up");
    ck_assert(idle_policy_deadline(&policy) > clock_now());
}
END_TEST

static void write_status(const char *device, const char *state, pid_t owner)
{
    const char *const parts[] = {"asound", "/card1/", device, "/sub0"};
    char name[64] = "", text[128];
    int length = 0;

    for (size_t i = 0; i < COUNT(parts); i++) {
        length += sprintf(name + length, "%s", parts[i]);
        mkdir(scratch_path(name), 0700);
    }
    sprintf(name + length, "/status");
    length = state ? sprintf(text, "state: %s\nowner_pid   : %d\ntrigger_time: 1.5\n", state, owner)
                   : sprintf(text, "closed\n");
    scratch_file(name, text, (size_t)length);
}

START_TEST(only_sound_that_another_process_plays_inhibits_and_only_on_request)
{
    options.watch = true;
    options.stay_awake = STAY_AWAKE_SOUND;
    ck_assert(!rules_at(0).is_inhibited);
    ck_assert(idle_policy_deadline(&policy) == 5 * SECOND);
    write_status("pcm0c", "RUNNING", getpid() + 1);
    write_status("pcm0p", NULL, 0);
    write_status("pcm1p", "PAUSED", getpid() + 1);
    write_status("pcm2p", "RUNNING", getpid());
    ck_assert(!rules_at(5 * SECOND).is_inhibited);
    write_status("pcm1p", "RUNNING", getpid() + 1);
    ck_assert(!rules_at(8 * SECOND).is_inhibited);
    ck_assert(rules_at(9 * SECOND).is_inhibited); /* The screensaver's deadline has come. */

    ck_assert(!idle_policy_update(&policy, &(struct saver){.state = SAVER_BLANK}, 11 * SECOND)
                   .is_inhibited);
    ck_assert(idle_policy_deadline(&policy) == NEVER);
    ck_assert(rules_at(12 * SECOND).is_inhibited);
    options.stay_awake = 0;
    ck_assert(!rules_at(13 * SECOND).is_inhibited);
}
END_TEST

START_TEST(a_client_inhibits_only_a_watching_screensaver)
{
    policy.client_inhibits = true;
    ck_assert(!rules_at(0).is_inhibited);
    options.watch = true;
    ck_assert(rules_at(0).is_inhibited);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, by_default_nothing_wakes_a_plain_fire);
    tcase_add_test(tests, new_hours_apply_at_once);
    tcase_add_test(tests, a_date_ends_the_hours);
    tcase_add_test(tests, without_a_bus_it_tries_again_later);
    tcase_add_test(tests, a_bus_that_says_nothing_and_then_hangs_up_blocks_nothing);
    tcase_add_test(tests, only_sound_that_another_process_plays_inhibits_and_only_on_request);
    tcase_add_test(tests, a_client_inhibits_only_a_watching_screensaver);
}
