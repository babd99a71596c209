#include "system/guardian.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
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

static void for_each_descriptor(void (*visit)(int fd, fd_set *kept), fd_set *kept)
{
    DIR *folder = opendir("/proc/self/fd");

    if (!folder)
        return;
    for (struct dirent *entry; (entry = readdir(folder));) {
        int fd = (int)strtol(entry->d_name, NULL, 10);

        if (entry->d_name[0] != '.' && fd != dirfd(folder))
            visit(fd, kept);
    }
    closedir(folder);
}

static void keep(int fd, fd_set *kept)
{
    if (fd < FD_SETSIZE)
        FD_SET(fd, kept);
}

static void close_unless_kept(int fd, fd_set *kept)
{
    if (fd >= FD_SETSIZE || !FD_ISSET(fd, kept))
        close(fd);
}

/*
 * A mapping holds its device open as a descriptor does, and with it DRM master or a sound card.
 * Shared memory, such as our state, is listed as /dev/zero.
 */
static void unmap_devices(void)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    char line[256];

    if (!maps)
        return;
    while (fgets(line, sizeof line, maps)) {
        void *start, *end;

        if (strstr(line, " /dev/") && !strstr(line, " /dev/zero") &&
            sscanf(line, "%p-%p", &start, &end) == 2)
            munmap(start, (size_t)((char *)end - (char *)start));
    }
    fclose(maps);
}

static bool fork_guardian(struct guardian *guardian)
{
    pid_t parent = getpid();

    guardian->pid = fork();
    if (guardian->pid < 0)
        return log_error("cannot start the guardian process: %s", strerror(errno));
    if (guardian->pid > 0)
        return true;
    /* A replacement inherits the cards and the grabs, which must end when the parent ends them. */
    for_each_descriptor(close_unless_kept, &guardian->kept);
    unmap_devices();
    change_identity();
    wait_for_parent_death(parent);
    guardian->repair(guardian->state);
    _exit(0);
}

bool guardian_start(struct guardian *guardian, void (*repair)(void *state))
{
    guardian->repair = repair;
    for_each_descriptor(keep, &guardian->kept);
    signal(SIGCHLD, SIG_DFL); /* If our parent ignored it, we would not hear of a death. */
    return fork_guardian(guardian);
}

void guardian_revive(struct guardian *guardian)
{
    if (guardian->pid > 0 && waitpid(guardian->pid, NULL, WNOHANG) == guardian->pid)
        fork_guardian(guardian);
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
