#include "tests/unit/support/support.h"

#include <pty.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utmp.h>

#include "app/modes/modes.h"
#include "base/clock.h"
#include "system/signals.h"

static int master, slave;
static pid_t shell, child;

static int preview(void)
{
    static struct settings settings;

    settings_init(&settings);
    settings.layers[LAYER_CONFIG].scene = 3;
    settings.layers[LAYER_CONFIG].output = OUTPUT_TERMINAL;
    settings_resolve(&settings);

    enum exit_code code = run_fire(&settings);
    fflush(stdout);
    return code;
}

/* Leads the terminal's session, as a shell would, and prints how the preview ended. */
static void play_shell(int pid_pipe)
{
    int status;

    close(master);
    login_tty(slave);
    child = fork();
    if (child == 0)
        _exit(preview());
    if (write(pid_pipe, &child, sizeof child) > 0 && waitpid(child, &status, 0) > 0)
        dprintf(STDOUT_FILENO, "status %d.", WIFEXITED(status) ? WEXITSTATUS(status) : -1);
    pause();
    _exit(0);
}

static void expect_output(const char *text)
{
    struct pollfd output = {master, POLLIN, 0};
    nanoseconds deadline = clock_now() + 60 * SECOND;
    char window[64] = "";
    size_t length = strlen(text);

    while (strcmp(window, text) != 0) {
        poll_until(&output, 1, deadline);
        memmove(window, window + 1, length - 1);
        if (clock_now() >= deadline || read(master, window + length - 1, 1) != 1)
            ck_abort_msg("the terminal never got \"%s\"", text + (*text == '\033'));
    }
}

static bool is_cooked(void)
{
    struct termios settings;

    ck_assert_int_eq(tcgetattr(slave, &settings), 0);
    return (settings.c_lflag & (ICANON | ECHO | ISIG)) == (ICANON | ECHO | ISIG);
}

static void start(void)
{
    int pid_pipe[2];

    ck_assert(openpty(&master, &slave, NULL, NULL, &(struct winsize){10, 60, 0, 0}) == 0);
    ck_assert(pipe(pid_pipe) == 0);
    fflush(stdout);
    shell = fork();
    if (shell == 0)
        play_shell(pid_pipe[1]);
    ck_assert_int_gt(shell, 0); /* kill(-1) would hit every process */
    ck_assert(read(pid_pipe[0], &child, sizeof child) == sizeof child);
    ck_assert_int_gt(child, 0);
    expect_output("\033[?1049h");
    expect_output("▀");
    ck_assert(!is_cooked());
}

static void stop(void)
{
    kill(shell, SIGKILL);
    waitpid(shell, NULL, 0);
}

static void type(const char *keys)
{
    ck_assert_int_eq(write(master, keys, strlen(keys)), strlen(keys));
}

START_TEST(the_menu_works_by_keys_and_clicks)
{
    type("\033OQ");
    expect_output("* Scene       <  classic>");
    type("\033[<0;30;3M\033[<0;30;3m");
    expect_output("* Flame size  <     110%>");
    type("\033");
    expect_output("saved");
    type("q");
    expect_output("status 0.");
    ck_assert_int_eq(unlink(scratch_path("kmsfire/tuning")), 0);
}
END_TEST

START_TEST(keys_tune_it_and_escape_ends_it)
{
    type("\033[C");
    expect_output("roaring");
    type("\033");
    expect_output("\033[?1049l");
    expect_output("--scene classic --set size=1.1");
    expect_output("status 0.");
    ck_assert(is_cooked());
}
END_TEST

START_TEST(a_new_palette_is_reported_at_the_end)
{
    type("cq");
    expect_output("--scene classic --palette gas\r\n");
}
END_TEST

START_TEST(it_follows_a_resize)
{
    ck_assert(ioctl(master, TIOCSWINSZ, &(struct winsize){20, 30, 0, 0}) == 0);
    expect_output("\033[20;1H");
    kill(child, SIGTERM);
    expect_output("status 0.");
    ck_assert(is_cooked());
}
END_TEST

START_TEST(it_takes_the_terminal_again_after_a_stop)
{
    struct termios settings;

    kill(child, SIGSTOP);
    ck_assert_int_eq(tcgetattr(slave, &settings), 0);
    settings.c_lflag |= ICANON | ECHO | ISIG; /* As a shell does when its job stops. */
    ck_assert_int_eq(tcsetattr(slave, TCSANOW, &settings), 0);
    kill(child, SIGCONT);
    expect_output("\033[?1049h");
    ck_assert(!is_cooked());
    type("q");
    expect_output("status 0.");
}
END_TEST

START_TEST(a_signal_ends_it_although_the_terminal_has_stalled)
{
    ck_assert_int_eq(tcflow(slave, TCOOFF), 0);
    kill(child, SIGTERM);
    while (kill(child, 0) == 0)
        usleep(10000);
    ck_assert_int_eq(tcflow(slave, TCOON), 0);
    expect_output("\033[?1049l");
}
END_TEST

START_TEST(the_terminal_is_restored_after_kill_9)
{
    kill(child, SIGKILL);
    expect_output("\033[?1049l");
    for (int tries = 0; tries < 3000 && !is_cooked(); tries++)
        usleep(10000);
    ck_assert(is_cooked());
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start, stop);
    tcase_add_test(tests, the_menu_works_by_keys_and_clicks);
    tcase_add_test(tests, keys_tune_it_and_escape_ends_it);
    tcase_add_test(tests, a_new_palette_is_reported_at_the_end);
    tcase_add_test(tests, it_follows_a_resize);
    tcase_add_test(tests, it_takes_the_terminal_again_after_a_stop);
    tcase_add_test(tests, a_signal_ends_it_although_the_terminal_has_stalled);
    tcase_add_test(tests, the_terminal_is_restored_after_kill_9);
}
