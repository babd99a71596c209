/* Without sd-bus and sd-login, no inhibitor and no new login is ever noticed. */
#include "system/logind.h"
#include "system/login_watch.h"
#include "without/stand_in.h"

void logind_close(struct logind *logind)
{
}
void logind_update(struct logind *logind, nanoseconds now)
{
}

struct pollfd logind_poll_fd(const struct logind *logind)
{
    return (struct pollfd){.fd = -1};
}

nanoseconds logind_deadline(const struct logind *logind)
{
    return NEVER;
}

void login_watch_open(struct login_watch *watch)
{
}
void login_watch_close(struct login_watch *watch)
{
}

int login_watch_fd(const struct login_watch *watch)
{
    return -1;
}

bool login_watch_any_new(struct login_watch *watch, int vt)
{
    return false;
}
