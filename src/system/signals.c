#include "system/signals.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/base.h"
#include "base/log.h"

static const int quit_signals[] = {SIGTERM, SIGINT, SIGHUP, SIGQUIT};

static volatile sig_atomic_t has_read_quit;

/* Under nohup, HUP is meant to be ignored. */
static bool is_ignored(int number)
{
    struct sigaction action;

    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

static sigset_t handled_signals(void)
{
    sigset_t set;

    sigemptyset(&set);
    for (size_t i = 0; i < COUNT(quit_signals); i++) {
        if (quit_signals[i] != SIGHUP || !is_ignored(SIGHUP))
            sigaddset(&set, quit_signals[i]);
    }
    sigaddset(&set, SIGUSR1);
    sigaddset(&set, SIGUSR2);
    sigaddset(&set, SIGWINCH);
    sigaddset(&set, SIGCHLD);
    sigaddset(&set, SIGCONT);
    sigaddset(&set, SIGNAL_VT_RELEASE);
    return set;
}

void signals_block(void)
{
    sigset_t set = handled_signals();

    sigprocmask(SIG_BLOCK, &set, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

int signals_open(void)
{
    sigset_t set = handled_signals();
    int fd = signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC);

    if (fd < 0)
        log_error("cannot wait for signals: %s", strerror(errno));
    /* Stopped by job control, the owner of a screen would leave it frozen. */
    signal(SIGTSTP, SIG_IGN);
    signal(SIGTTIN, SIG_IGN);
    signal(SIGTTOU, SIG_IGN);
    return fd;
}

int signals_read(int fd)
{
    struct signalfd_siginfo info;

    if (read(fd, &info, sizeof info) != sizeof info)
        return 0;
    if (signal_is_quit((int)info.ssi_signo))
        has_read_quit = true;
    return (int)info.ssi_signo;
}

bool signal_is_quit(int number)
{
    for (size_t i = 0; i < COUNT(quit_signals); i++) {
        if (number == quit_signals[i])
            return true;
    }
    return false;
}

bool signals_quit_pending(void)
{
    sigset_t pending;

    sigpending(&pending);
    for (size_t i = 0; i < COUNT(quit_signals); i++) {
        if (sigismember(&pending, quit_signals[i]))
            return true;
    }
    return has_read_quit;
}

static void quit_if_asked(int number)
{
    (void)number;
    if (signals_quit_pending())
        _exit(EXIT_FAILURE);
}

void signals_begin_blocking_write(void)
{
    struct sigaction action = {.sa_handler = quit_if_asked, .sa_flags = SA_RESTART};
    struct itimerval every_second = {.it_interval.tv_sec = 1, .it_value.tv_sec = 1};

    sigaction(SIGALRM, &action, NULL);
    setitimer(ITIMER_REAL, &every_second, NULL);
}

void signals_end_blocking_write(void)
{
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
}
