/* Each job runs on a pseudo-terminal, below a process that leads its session as a shell would. */
#include "tests/unit/support/support.h"

#include <pty.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utmp.h>

#include "terminal/raw_mode.h"

/* What a job has managed to do, as bits of its exit status. */
enum { FOUND = 1, MADE_RAW = 2, CRASHED = 4 };

static int status_of(pid_t child)
{
    int status;

    return waitpid(child, &status, 0) > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : CRASHED;
}

static int run_job(bool is_in_background)
{
    struct terminal terminal = {.fd = STDIN_FILENO};

    signal(SIGTTOU, SIG_IGN); /* The kernel would otherwise stop a job that got this wrong. */
    if (is_in_background)
        setpgid(0, 0);
    return (terminal_find() >= 0 ? FOUND : 0) | (terminal_make_raw(&terminal) ? MADE_RAW : 0);
}

START_TEST(only_a_foreground_job_takes_the_terminal)
{
    bool is_in_background = _i;
    struct termios settings;
    int master, slave;

    ck_assert_int_eq(openpty(&master, &slave, NULL, NULL, NULL), 0);
    pid_t shell = fork();
    if (shell == 0) {
        login_tty(slave);
        pid_t job = fork();
        _exit(job == 0 ? run_job(is_in_background) : status_of(job));
    }
    ck_assert_int_eq(status_of(shell), is_in_background ? 0 : FOUND | MADE_RAW);
    ck_assert_int_eq(tcgetattr(slave, &settings), 0);
    ck_assert_int_eq((settings.c_lflag & ICANON) != 0, is_in_background);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_a_foreground_job_takes_the_terminal, 0, 2);
}
