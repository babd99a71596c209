#include "system/minute_timer.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "base/log.h"

struct minute_timer minute_timer_open(void)
{
    int fd = timerfd_create(CLOCK_REALTIME, TFD_NONBLOCK | TFD_CLOEXEC);

    if (fd < 0)
        log_error("cannot follow the time of day: %s", strerror(errno));
    return (struct minute_timer){.fd = fd};
}

static void arm(int fd, bool running)
{
    /* A start in 1970 needs no reading of the clock, which could be set in the meantime. */
    struct timespec minute = {.tv_sec = running ? 60 : 0};
    struct itimerspec times = {.it_value = minute, .it_interval = minute};

    timerfd_settime(fd, running ? TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET : 0, &times, NULL);
}

void minute_timer_set_running(struct minute_timer *timer, bool is_running)
{
    if (is_running != timer->is_running)
        arm(timer->fd, is_running);
    timer->is_running = is_running;
}

void minute_timer_acknowledge(const struct minute_timer *timer)
{
    uint64_t expirations;

    /* The clock was set. If it went back, the next expiry would be far away. */
    if (read(timer->fd, &expirations, sizeof expirations) < 0 && errno == ECANCELED)
        arm(timer->fd, true);
}
