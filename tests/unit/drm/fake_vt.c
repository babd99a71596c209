#include "tests/unit/drm/fake_vt.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/major.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <time.h>
#include <unistd.h>

#include "tests/unit/support/support.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
int __real_open64(const char *path, int flags, ...);
int __real_ioctl(int fd, unsigned long request, ...);
int __real_clock_gettime(clockid_t clock, struct timespec *time);
int __wrap_open64(const char *path, int flags, ...);
int __wrap_ioctl(int fd, unsigned long request, ...);
int __wrap_clock_gettime(clockid_t clock, struct timespec *time);
int __wrap_ppoll(struct pollfd *fds, nfds_t count, const struct timespec *timeout,
                 const sigset_t *mask);

enum { DESCRIPTORS_MAX = 256 };

struct fake_vts fake_vts;

static struct descriptor {
    bool is_vt, is_hung_up;
    int number;
} descriptors[DESCRIPTORS_MAX];

static void set_active(int number)
{
    char name[16];

    if (fake_vts.before_switch)
        fake_vts.before_switch();
    fake_vts.switches += number != fake_vts.active;
    fake_vts.active = number;
    fake_vts.pending = 0;
    scratch_file("active", name, (size_t)snprintf(name, sizeof name, "tty%d\n", number));
}

void fake_vt_reset(void)
{
    fake_vts = (struct fake_vts){.active = 1, .is_root = true, .now = 1000 * SECOND};
    for (size_t i = 0; i < COUNT(fake_vts.consoles); i++)
        fake_vts.consoles[i] = (struct fake_vt){i == 1, KD_TEXT, K_UNICODE, VT_AUTO};
    set_active(1);
    ck_assert_ptr_nonnull(freopen("/dev/null", "r", stdin));
}

void fake_vt_activate(int number)
{
    const struct fake_vt *active = &fake_vts.consoles[fake_vts.active];

    if (number == fake_vts.active)
        return;
    if (active->switch_mode == VT_PROCESS)
        fake_vts.pending = number;
    else if (active->display_mode == KD_TEXT) /* Otherwise the kernel drops the request. */
        set_active(number);
}

void fake_vt_release(void)
{
    ck_assert_int_ne(fake_vts.pending, 0);
    set_active(fake_vts.pending);
}

void fake_vt_hang_up(int number)
{
    for (size_t fd = 0; fd < COUNT(descriptors); fd++)
        descriptors[fd].is_hung_up |= descriptors[fd].number == number;
    if (fake_vts.controlling == number)
        fake_vts.controlling = 0;
}

void expect_plain_console(int number)
{
    ck_assert_int_eq(fake_vts.consoles[number].display_mode, KD_TEXT);
    ck_assert_int_eq(fake_vts.consoles[number].keyboard_mode, K_UNICODE);
    ck_assert_int_eq(fake_vts.consoles[number].switch_mode, VT_AUTO);
}

static int fail_with(int error)
{
    errno = error;
    return -1;
}

static int open_as(const char *path, int flags, int mode, struct descriptor descriptor)
{
    int fd = __real_open64(path, flags, mode);

    if (fd >= 0 && fd < DESCRIPTORS_MAX)
        descriptors[fd] = descriptor;
    return fd;
}

static int open_vt(const char *suffix)
{
    int number = *suffix ? (int)strtol(suffix, NULL, 10) : fake_vts.controlling;

    if (!*suffix && !number)
        return fail_with(ENXIO);
    if (*suffix && !fake_vts.is_root)
        return fail_with(EACCES);
    return open_as("/dev/null", O_RDWR, 0, (struct descriptor){.is_vt = true, .number = number});
}

int __wrap_open64(const char *path, int flags, ...)
{
    va_list arguments;

    va_start(arguments, flags);
    int mode = flags & O_CREAT ? va_arg(arguments, int) : 0;
    va_end(arguments);
    if (strncmp(path, "/dev/tty", strlen("/dev/tty")) == 0)
        return open_vt(path + strlen("/dev/tty"));
    if (strcmp(path, "/sys/class/tty/tty0/active") == 0)
        path = scratch_path("active");
    return open_as(path, flags, mode, (struct descriptor){0});
}

static int change_vt(int number, unsigned long request, void *argument)
{
    struct fake_vt *console = &fake_vts.consoles[number];
    int value = (int)(intptr_t)argument;

    if (!fake_vts.is_root && number != fake_vts.controlling)
        return fail_with(EPERM);
    if (request == KDSETMODE) {
        ck_assert_msg(value == KD_TEXT || console->switch_mode == VT_PROCESS, "no way to switch");
        console->display_mode = value;
    } else if (request == KDSKBMODE) {
        console->keyboard_mode = value;
    } else if (request == VT_SETMODE) {
        console->switch_mode = (unsigned char)((const struct vt_mode *)argument)->mode;
        ck_assert_msg(console->switch_mode == VT_PROCESS || console->display_mode == KD_TEXT,
                      "no way to switch");
        if (number == fake_vts.active)
            fake_vts.pending = 0;
    } else if (request == VT_ACTIVATE && fake_vts.is_slow) {
        fake_vts.queued = value;
    } else if (request == VT_ACTIVATE) {
        fake_vt_activate(value);
    } else if (request == VT_RELDISP && number == fake_vts.active && fake_vts.pending) {
        fake_vt_release();
    } else {
        return fail_with(EINVAL);
    }
    return 0;
}

int __wrap_ioctl(int fd, unsigned long request, ...)
{
    va_list arguments;

    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    if (fd < 0 || fd >= DESCRIPTORS_MAX || !descriptors[fd].is_vt)
        return __real_ioctl(fd, request, argument);
    if (descriptors[fd].is_hung_up)
        return fail_with(EIO);

    int number = descriptors[fd].number;
    if (request == TIOCGDEV) {
        *(unsigned *)argument = (unsigned)makedev(TTY_MAJOR, (unsigned)number);
    } else if (request == KDGETMODE) {
        *(int *)argument = fake_vts.consoles[number].display_mode;
    } else if (request == KDGKBMODE) {
        *(int *)argument = fake_vts.consoles[number].keyboard_mode;
    } else if (request == VT_GETSTATE) {
        struct vt_stat *state = argument;

        *state = (struct vt_stat){0};
        for (int i = 1; i < 16; i++)
            state->v_state |= (unsigned short)(fake_vts.consoles[i].is_in_use << i);
    } else {
        return change_vt(number, request, argument);
    }
    return 0;
}

int __wrap_clock_gettime(clockid_t clock, struct timespec *time)
{
    if (clock != CLOCK_MONOTONIC || !fake_vts.now)
        return __real_clock_gettime(clock, time);
    *time = (struct timespec){(time_t)(fake_vts.now / SECOND), (long)(fake_vts.now % SECOND)};
    return 0;
}

int __wrap_ppoll(struct pollfd *fds, nfds_t count, const struct timespec *timeout,
                 const sigset_t *mask)
{
    if (fake_vts.queued) {
        fake_vt_activate(fake_vts.queued);
        fake_vts.queued = 0;
        return 1;
    }
    (void)fds, (void)count, (void)mask;
    ck_assert_msg(timeout, "a wait with no limit");
    fake_vts.now += timeout->tv_sec * SECOND + timeout->tv_nsec;
    return 0;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
