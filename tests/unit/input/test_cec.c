/* A Pi with a TV on each of its two ports. Unlike vivid's, its adapters name their connectors. */
#include "tests/unit/support/support.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdarg.h>

#include "app/session/cec_setup.h"
#include "tests/unit/drm/display_rig.h"
#include "tests/unit/drm/fake_kernel.h"

/* NOLINTBEGIN(bugprone-reserved-identifier) */
int __real_glob64(const char *pattern, int flags, int (*on_error)(const char *, int),
                  glob_t *found);
int __wrap_glob64(const char *pattern, int flags, int (*on_error)(const char *, int),
                  glob_t *found);
int __real_open64(const char *path, int flags, ...);
int __wrap_open64(const char *path, int flags, ...);
int __wrap_ioctl(int fd, unsigned long request, ...);
int __wrap___ioctl_time64(int fd, unsigned long request, ...)
    __attribute__((alias("__wrap_ioctl")));

static struct port {
    int fd, open_error, switchings;
    bool has_event, is_taken;
    uint16_t physical_address;
    struct cec_connector_info connector;
    struct cec_log_addrs addresses;
} ports[FAKE_HEADS];

static struct cec cec;
static struct options options;

int __wrap_glob64(const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *found)
{
    return __real_glob64(strcmp(pattern, CEC_NODES) == 0 ? scratch_path("cec?") : pattern, flags,
                         on_error, found);
}

int __wrap_open64(const char *path, int flags, ...)
{
    const char *name = strrchr(path, '/');

    if (strncmp(name, "/cec", strlen("/cec")) != 0)
        return __real_open64(path, flags, 0600);

    struct port *port = &ports[name[strlen("/cec")] - '0'];
    port->has_event = true;
    port->fd = port->open_error ? -1 : __real_open64(path, flags);
    errno = port->open_error;
    return port->fd;
}

/* Returns 0, or an errno value. */
static int serve(struct port *port, unsigned long request, void *argument)
{
    switch (request) {
    case CEC_DQEVENT:
        if (!port->has_event)
            return EAGAIN;
        port->has_event = false;
        *(struct cec_event *)argument =
            (struct cec_event){.event = CEC_EVENT_STATE_CHANGE,
                               .state_change = {.phys_addr = port->physical_address,
                                                .log_addr_mask = port->addresses.log_addr_mask}};
        return 0;
    case CEC_ADAP_G_CONNECTOR_INFO:
        memcpy(argument, &port->connector, sizeof port->connector);
        return 0;
    case CEC_ADAP_G_LOG_ADDRS:
        memcpy(argument, &port->addresses, sizeof port->addresses);
        return 0;
    case CEC_ADAP_S_LOG_ADDRS:
        if (port->is_taken)
            return EBUSY;
        memcpy(&port->addresses, argument, sizeof port->addresses);
        if (port->addresses.num_log_addrs && port->physical_address != CEC_PHYS_ADDR_INVALID)
            port->addresses.log_addr_mask = 1 << CEC_LOG_ADDR_PLAYBACK_1;
        port->has_event = true;
        return 0;
    case CEC_TRANSMIT:
        port->switchings += cec_msg_opcode(argument) == CEC_MSG_IMAGE_VIEW_ON ||
                            cec_msg_opcode(argument) == CEC_MSG_STANDBY;
        return 0;
    default:
        return request == CEC_S_MODE ? 0 : EAGAIN;
    }
}

int __wrap_ioctl(int fd, unsigned long request, ...)
{
    va_list arguments;

    va_start(arguments, request);
    errno = serve(&ports[fd == ports[1].fd], request, va_arg(arguments, void *));
    va_end(arguments);
    return errno ? -1 : 0;
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* Runs one turn of the poll loop, and returns its deadline. */
static nanoseconds turn(enum screen_use screen)
{
    struct cec_setup wanted = cec_setup_from_options(&options, &display);
    struct pollfd fds[CEC_ADAPTERS_MAX];

    cec_poll_fds(&cec, fds);
    for (int i = 0; i < CEC_ADAPTERS_MAX; i++)
        fds[i].revents = POLLPRI;
    cec_dispatch(&cec, fds, &(struct input_listener){0}, now);
    return cec_update(&cec, &wanted, screen, now);
}

static void set_up_pi(void)
{
    set_up();
    fake_add_card(64, 48)->heads[1].type = DRM_MODE_CONNECTOR_HDMIB;
    scratch_file("cec0", "", 0);
    scratch_file("cec1", "", 0);
    for (int i = 0; i < FAKE_HEADS; i++)
        ports[i] =
            (struct port){.physical_address = 0x1000,
                          .connector = {CEC_CONNECTOR_TYPE_DRM, .drm.connector_id = CONNECTOR + i}};
    options = (struct options){.cec = CEC_OPTION_POWER};
}

static void tear_down_pi(void)
{
    cec_finish(&cec);
    tear_down();
}

static void choose(const char *connector)
{
    snprintf(options.connector, sizeof options.connector, "%s", connector);
}

START_TEST(only_the_tv_on_the_chosen_connector_is_switched)
{
    choose("hdmi-a-1");
    turn(SCREEN_BURNING);
    ck_assert_int_eq(ports[0].switchings + ports[1].switchings, 0); /* No card is open yet. */
    start();
    turn(SCREEN_BURNING);
    turn(SCREEN_DARK);
    ck_assert_int_eq(ports[0].switchings, 2);
    ck_assert(!ports[1].switchings && !ports[1].addresses.num_log_addrs);

    choose("HDMI-B-1"); /* Its TV sleeps, so the display sees no monitor there. */
    turn(SCREEN_BURNING);
    ck_assert(ports[0].switchings == 2 && !ports[0].addresses.num_log_addrs);
    ck_assert_int_eq(ports[1].switchings, 1);
    ck_assert_ptr_null(cec_problem(&cec));

    choose("");
    turn(SCREEN_BURNING);
    ck_assert(ports[0].switchings == 3 && ports[1].switchings == 1);

    choose("DP-1");
    turn(SCREEN_BURNING);
    expect_log("no CEC adapter on the chosen connector");
    ck_assert_pstr_eq(cec_problem(&cec), "no CEC adapter on the chosen connector");
}
END_TEST

START_TEST(a_tv_on_another_card_is_left_alone_and_one_on_a_usb_adapter_is_not)
{
    snprintf(options.device, sizeof options.device, "%s", fake.cards[0].path);
    ports[0].connector.drm.card_no = 1;
    ports[1].connector.type = CEC_CONNECTOR_TYPE_NO_CONNECTOR;
    start();
    turn(SCREEN_BURNING);
    ck_assert(ports[0].switchings == 0 && ports[1].switchings == 1);
}
END_TEST

START_TEST(a_cleared_adapter_is_set_up_again_unless_the_other_program_does_that)
{
    options.cec = CEC_OPTION_REMOTE;
    turn(SCREEN_BURNING);
    for (int i = 0; i < FAKE_HEADS; i++) {
        ports[i].addresses = (struct cec_log_addrs){0};
        ports[i].has_event = true;
    }
    now = turn(SCREEN_BURNING);
    ck_assert_pstr_eq(cec_problem(&cec), "no address on the CEC bus");
    ports[1].addresses = (struct cec_log_addrs){.num_log_addrs = 1, .osd_name = "other"};
    turn(SCREEN_BURNING);
    expect_log("cec0: another program");
    ck_assert_ptr_null(cec_problem(&cec));

    options.cec = CEC_OPTION_OFF;
    turn(SCREEN_BURNING);
    ck_assert(!ports[0].addresses.num_log_addrs && !ports[0].switchings);
    ck_assert_str_eq(ports[1].addresses.osd_name, "other");
    ck_assert_ptr_null(cec_problem(&cec));
}
END_TEST

START_TEST(an_adapter_that_is_cleared_in_the_night_is_set_up_for_the_morning)
{
    ports[0].physical_address = CEC_PHYS_ADDR_INVALID;
    now = turn(SCREEN_DARK);
    ck_assert(turn(SCREEN_DARK) == NEVER);
    ports[0].addresses.num_log_addrs = 0;
    turn(SCREEN_BURNING);
    expect_log("cec0: another program");
    ck_assert(ports[0].addresses.num_log_addrs && ports[0].switchings);
}
END_TEST

static const struct {
    struct port port;
    const char *problem;
} faults[] = {
    {{.open_error = EACCES}, "no permission for the CEC adapter"},
    {{.physical_address = CEC_ROOT_ADDRESS}, "no CEC adapter"},
    {{.physical_address = 0x1000, .is_taken = true}, "another program has the CEC adapter"},
};

START_TEST(a_fault_is_logged_once_and_is_the_problem_while_it_lasts)
{
    ports[1] = (struct port){.open_error = ENODEV};
    ports[0] = faults[_i].port;
    for (int i = 0; i < 3; i++) {
        now += 2 * SECOND;
        cec_hotplug(&cec);
        turn(SCREEN_NOT_OURS);
    }
    expect_log(faults[_i].problem);
    ck_assert_pstr_eq(cec_problem(&cec), faults[_i].problem);

    ports[0] = (struct port){.physical_address = 0x1000};
    now += 2 * SECOND;
    cec_hotplug(&cec);
    turn(SCREEN_NOT_OURS);
    ck_assert_ptr_null(cec_problem(&cec));
}
END_TEST

START_TEST(an_empty_port_is_no_problem)
{
    ports[_i].physical_address = CEC_PHYS_ADDR_INVALID;
    turn(SCREEN_BURNING);
    ck_assert_ptr_null(cec_problem(&cec));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up_pi, tear_down_pi);
    tcase_add_test(tests, only_the_tv_on_the_chosen_connector_is_switched);
    tcase_add_test(tests, a_tv_on_another_card_is_left_alone_and_one_on_a_usb_adapter_is_not);
    tcase_add_test(tests, a_cleared_adapter_is_set_up_again_unless_the_other_program_does_that);
    tcase_add_test(tests, an_adapter_that_is_cleared_in_the_night_is_set_up_for_the_morning);
    ADD_TABLE_TEST(tests, a_fault_is_logged_once_and_is_the_problem_while_it_lasts, faults);
    ADD_TABLE_TEST(tests, an_empty_port_is_no_problem, ports);
}
