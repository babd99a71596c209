#include "system/guardian.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/log.h"

bool guardian_init(struct guardian *guardian, size_t size)
{
    void *state = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

    *guardian = (struct guardian){.state = state == MAP_FAILED ? NULL : state, .size = size};
    if (!guardian->state)
        return log_error("out of memory");
    return true;
}

/* With its own name and process group, killall, pkill, pidof and `kill %1` leave it alone. */
static void change_identity(void)
{
    static const char name[] = "fire-guard";
    size_t room = strlen(program_invocation_name);

    setpgid(0, 0);
    prctl(PR_SET_NAME, name);
    strncpy(program_invocation_name, name, room);
}

/*
 * The kernel sends the death signal after it has closed all of the parent's files, so DRM master is
 * free by then. The end of a pipe could come before that.
 */
static void wait_for_parent_death(pid_t parent)
{
    sigset_t all;

    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    prctl(PR_SET_PDEATHSIG, SIGUSR1);
    while (getppid() == parent)
        sigwaitinfo(&all, NULL);
}

bool guardian_start(struct guardian *guardian, void (*repair)(void *state))
{
    pid_t parent = getpid();

    guardian->pid = fork();
    if (guardian->pid < 0)
        return log_error("cannot start the guardian process: %s", strerror(errno));
    if (guardian->pid > 0)
        return true;
    change_identity();
    wait_for_parent_death(parent);
    repair(guardian->state);
    _exit(0);
}

void guardian_finish(struct guardian *guardian)
{
    if (guardian->pid > 0) {
        kill(guardian->pid, SIGKILL);
        waitpid(guardian->pid, NULL, 0);
    }
    if (guardian->state)
        munmap(guardian->state, guardian->size);
}
