#include "system/login_watch.h"

#include <stdlib.h>
#include <string.h>
#include <systemd/sd-login.h>

static char **list_sessions(void)
{
    char **ids = NULL;

    return sd_get_sessions(&ids) > 0 ? ids : NULL;
}

static void free_list(char **ids)
{
    for (char **id = ids; id && *id; id++)
        free(*id);
    free(ids);
}

static bool contains(char **ids, const char *wanted)
{
    for (char **id = ids; id && *id; id++) {
        if (strcmp(*id, wanted) == 0)
            return true;
    }
    return false;
}

void login_watch_open(struct login_watch *watch)
{
    if (sd_login_monitor_new("session", &watch->monitor) >= 0)
        watch->known = list_sessions();
}

void login_watch_close(struct login_watch *watch)
{
    sd_login_monitor_unref(watch->monitor);
    free_list(watch->known);
    *watch = (struct login_watch){0};
}

int login_watch_fd(const struct login_watch *watch)
{
    return watch->monitor ? sd_login_monitor_get_fd(watch->monitor) : -1;
}

bool login_watch_any_new(struct login_watch *watch, int vt)
{
    bool found = false;

    sd_login_monitor_flush(watch->monitor);

    char **ids = list_sessions();
    for (char **id = ids; id && *id; id++) {
        unsigned its_vt;

        if (!contains(watch->known, *id) && sd_session_get_vt(*id, &its_vt) >= 0)
            found |= (int)its_vt == vt;
    }
    free_list(watch->known);
    watch->known = ids;
    return found;
}
