#include "drm/vt.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/kd.h>
#include <linux/major.h>
#include <linux/vt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"

/* VT_GETSTATE reports the VTs in use as the bits of a short. */
enum { LAST_REPORTED_VT = 15 };
static_assert(LAST_REPORTED_VT < CHAR_BIT * sizeof((struct vt_stat){0}.v_state),
              "each VT needs a bit");

static const nanoseconds SWITCH_TIMEOUT = 2 * SECOND;

/*
 * We stay on our VT at least this long. If the switch there and the switch back both happen before
 * logind sees the first, it never gives DRM master back to X.
 */
static const nanoseconds MIN_STAY = 300 * MILLISECOND;

static int open_active(void)
{
    return open("/sys/class/tty/tty0/active", O_RDONLY | O_CLOEXEC);
}

/* The file holds a name such as "tty1". Reading it also re-arms POLLPRI. */
static int read_active(int active_fd)
{
    char name[16] = "";

    if (pread(active_fd, name, sizeof name - 1, 0) <= 0)
        return 0;
    return (int)strtol(name + strlen("tty"), NULL, 10);
}

int vt_active_number(void)
{
    int fd = open_active();
    int number = read_active(fd);

    if (fd >= 0)
        close(fd);
    return number;
}

static int open_node(int number)
{
    char path[24];

    snprintf(path, sizeof path, "/dev/tty%d", number);
    return open(path, O_RDWR | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
}

/* Without privilege, only the controlling terminal takes VT ioctls, and only /dev/tty opens it. */
static bool open_own(struct vt *vt, int wanted)
{
    int fd = open("/dev/tty", O_RDWR | O_CLOEXEC | O_NONBLOCK);
    unsigned device;

    if (fd < 0)
        return false;
    if (ioctl(fd, TIOCGDEV, &device) != 0 || major(device) != TTY_MAJOR ||
        minor(device) > MAX_NR_CONSOLES || (wanted != VT_ANY && wanted != (int)minor(device))) {
        close(fd);
        return false;
    }
    vt->fd = fd;
    vt->number = (int)minor(device);
    vt->is_own = true;
    return true;
}

static bool open_numbered(struct vt *vt, int number)
{
    if (open_own(vt, number))
        return true;
    vt->fd = open_node(number);
    vt->number = number;
    return vt->fd >= 0;
}

/* Returns 0 if no VT is free, or if we may not look. */
static int find_free_vt(void)
{
    struct vt_stat state = {.v_state = USHRT_MAX};
    int fd = open_node(0);

    if (fd < 0)
        return 0;
    ioctl(fd, VT_GETSTATE, &state);
    close(fd);
    for (int number = LAST_LOGIN_VT + 1; number <= LAST_REPORTED_VT; number++) {
        if (!(state.v_state >> number & 1))
            return number;
    }
    return 0;
}

static void close_node(struct vt *vt)
{
    if (vt->fd >= 0)
        close(vt->fd);
    vt->fd = -1;
    vt->is_own = false;
}

static bool is_in_text_mode(int fd)
{
    int mode;

    return ioctl(fd, KDGETMODE, &mode) == 0 && mode == KD_TEXT;
}

bool vt_is_own_in_graphics_mode(int number)
{
    struct vt vt = {.fd = -1};
    bool is_graphical = open_own(&vt, number) && !is_in_text_mode(vt.fd);

    close_node(&vt);
    return is_graphical;
}

bool vt_open(struct vt *vt, int number)
{
    *vt = (struct vt){.fd = -1, .active_fd = open_active()};
    if (number != VT_ANY) {
        if (!open_numbered(vt, number))
            return log_error("cannot use VT %d (%s); log in there, or use sudo", number,
                             strerror(errno));
        if (!is_in_text_mode(vt->fd))
            return log_error("a graphical program has VT %d; choose another, or if it has crashed, "
                             "run kmsfire --restore --vt %d",
                             number, number);
        return true;
    }
    /* A program started by X inherits X's VT, which is not its own. */
    if (open_own(vt, VT_ANY) && is_in_text_mode(vt->fd))
        return true;
    close_node(vt);
    number = find_free_vt();
    if (!number || !open_numbered(vt, number))
        log_verbose("no rights to a VT; staying on the active one");
    return true;
}

bool vt_take(struct vt *vt, int release_signal)
{
    struct vt_mode mode = {.mode = VT_PROCESS, .relsig = (short)release_signal};

    if (vt->taken)
        return true;
    /* Our own switch back, if it came afterwards, would look like a user who switches away. */
    if (vt->switching == SWITCH_BACK_PENDING)
        vt_wait_for_switch(vt);

    int active = read_active(vt->active_fd);

    if (vt->fd < 0) {
        vt->number = active;
        return true;
    }
    if (vt->switching == SWITCH_BACK_DELAYED)
        vt->switching = SWITCH_NONE;
    if (ioctl(vt->fd, KDGKBMODE, &vt->saved_keyboard_mode) != 0 || vt->saved_keyboard_mode == K_OFF)
        vt->saved_keyboard_mode = K_UNICODE;

    vt->taken = true; /* The mark comes before any change, in case we are killed halfway. */
    if (ioctl(vt->fd, VT_SETMODE, &mode) != 0)
        return false;
    vt_mute_keyboard(vt, vt->mutes_keyboard);
    if (active == vt->number)
        return true;
    vt_hide_console(vt); /* Otherwise an empty console would flash up, in its own mode. */
    vt->switching = SWITCH_IN_PENDING;
    return vt_request_switch(vt, vt->number);
}

void vt_mute_keyboard(struct vt *vt, bool is_muted)
{
    vt->mutes_keyboard = is_muted;
    if (vt->taken)
        ioctl(vt->fd, KDSKBMODE, is_muted ? K_OFF : vt->saved_keyboard_mode);
}

void vt_hide_console(struct vt *vt)
{
    if (vt->taken)
        ioctl(vt->fd, KDSETMODE, KD_GRAPHICS);
}

void vt_allow_switch(struct vt *vt)
{
    ioctl(vt->fd, VT_RELDISP, 1);
}

bool vt_request_switch(struct vt *vt, int number)
{
    return ioctl(vt->fd, VT_ACTIVATE, number) == 0;
}

bool vt_update(struct vt *vt, nanoseconds now)
{
    bool active = read_active(vt->active_fd) == vt->number;

    /* A switch cannot be called off. If it comes when it is no longer wanted, it is undone. */
    if (vt->switching == SWITCH_IN_PENDING && active) {
        vt->stay_until = now + MIN_STAY;
        vt->switching = vt->taken ? SWITCH_NONE : SWITCH_BACK_DELAYED;
    } else if (vt->switching != SWITCH_IN_PENDING && !active) {
        vt->switching = SWITCH_NONE;
    }
    if (now >= vt_deadline(vt)) {
        vt->switching = SWITCH_BACK_PENDING;
        vt_request_switch(vt, vt->return_to);
    }
    return active;
}

nanoseconds vt_deadline(const struct vt *vt)
{
    return vt->switching == SWITCH_BACK_DELAYED ? vt->stay_until : NEVER;
}

/* Undoes vt_take(), and starts the switch back. Fails if the descriptor has no rights. */
static bool reset(struct vt *vt, nanoseconds now)
{
    struct vt_mode mode = {.mode = VT_AUTO};

    if (ioctl(vt->fd, KDSETMODE, KD_TEXT) != 0)
        return false;
    ioctl(vt->fd, KDSKBMODE, vt->saved_keyboard_mode);
    ioctl(vt->fd, VT_SETMODE, &mode);
    vt->taken = false;
    if (vt->return_to != vt->number && vt->switching != SWITCH_IN_PENDING)
        vt->switching = SWITCH_BACK_DELAYED;
    vt_update(vt, now);
    return true;
}

void vt_wait_for_switch(struct vt *vt)
{
    struct pollfd change = {vt->active_fd, POLLPRI, 0};
    nanoseconds limit = clock_now() + SWITCH_TIMEOUT;

    while (vt->switching != SWITCH_NONE && clock_now() < limit) {
        poll_until(&change, 1, earlier(vt_deadline(vt), limit));
        vt_update(vt, clock_now());
    }
}

/*
 * Without privilege, only a session that the terminal controls may reset it. A hangup takes the
 * terminal from its session, and systemd 257 does not give it to a unit's ExecStopPost command.
 * So a child process starts a session and claims it. A failure leaves its cause in errno.
 */
static bool reset_in_new_session(struct vt *vt, nanoseconds now)
{
    int status;
    pid_t child = fork();

    if (child == 0) {
        setsid();
        ioctl(vt->fd, TIOCSCTTY, 0);
        if (!reset(vt, now))
            _exit(errno);
        vt_wait_for_switch(vt);
        _exit(0);
    }
    vt->taken = false;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        return false;
    errno = WEXITSTATUS(status);
    return status == 0;
}

void vt_give_back(struct vt *vt, int return_to, nanoseconds now)
{
    if (!vt->taken)
        return;
    vt->return_to = return_to;
    if (reset(vt, now))
        return;
    /* A hangup has killed every descriptor of the terminal. A new one is enough for root. */
    close_node(vt);
    vt->fd = open_node(vt->number);
    if (!reset(vt, now))
        reset_in_new_session(vt, now);
}

void vt_close(struct vt *vt)
{
    vt_wait_for_switch(vt);
    close_node(vt);
    if (vt->active_fd >= 0)
        close(vt->active_fd);
}

bool vt_repair(int number, int return_to)
{
    struct vt vt = {
        .active_fd = open_active(), .return_to = return_to, .saved_keyboard_mode = K_UNICODE};
    bool repaired = open_numbered(&vt, number) &&
                    (reset(&vt, clock_now()) || reset_in_new_session(&vt, clock_now()));

    if (!repaired)
        log_error("cannot repair VT %d (%s); use sudo", number, strerror(errno));
    vt_close(&vt);
    return repaired;
}
