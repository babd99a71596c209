#include "system/signals.h"

#include <errno.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/base.h"
#include "base/log.h"

static const int quit_signals[] = {SIGTERM, SIGINT, SIGHUP, SIGQUIT};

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

    return read(fd, &info, sizeof info) == sizeof info ? (int)info.ssi_signo : 0;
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
    return false;
}
