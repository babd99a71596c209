#include "terminal/raw_mode.h"

#include <fcntl.h>
#include <unistd.h>

static bool is_in_background(int fd)
{
    pid_t foreground = tcgetpgrp(fd);

    return foreground > 0 && foreground != getpgrp();
}

int terminal_find(void)
{
    int fd = isatty(STDIN_FILENO) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                  : open("/dev/tty", O_RDWR | O_CLOEXEC);

    if (fd < 0 || !is_in_background(fd))
        return fd;
    close(fd);
    return -1;
}

bool terminal_make_raw(struct terminal *terminal)
{
    if (terminal->is_raw)
        return true;
    if (tcgetattr(terminal->fd, &terminal->original) != 0 || is_in_background(terminal->fd))
        return false;
    terminal->raw = terminal->original;
    terminal->raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG | IEXTEN);
    terminal->raw.c_iflag &= ~(tcflag_t)IXON;
    terminal->raw.c_cc[VMIN] = terminal->raw.c_cc[VTIME] = 0;
    terminal->is_raw = true; /* Mark the terminal first, in case we are killed halfway. */
    return tcsetattr(terminal->fd, TCSANOW, &terminal->raw) == 0;
}

bool terminal_resume(const struct terminal *terminal)
{
    if (!terminal->is_raw)
        return true;
    if (is_in_background(terminal->fd))
        return false;
    tcsetattr(terminal->fd, TCSANOW, &terminal->raw);
    return true;
}

void terminal_restore(struct terminal *terminal)
{
    struct termios now;

    /* After a crash the shell may already have applied its own modes, which must stay. */
    if (terminal->is_raw && tcgetattr(terminal->fd, &now) == 0 &&
        now.c_lflag == terminal->raw.c_lflag && now.c_cc[VMIN] == 0) {
        tcflush(terminal->fd, TCIFLUSH);
        tcsetattr(terminal->fd, TCSANOW, &terminal->original);
    }
    terminal->is_raw = false;
}
