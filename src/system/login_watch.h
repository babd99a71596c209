/*
 * Notices when logind opens a session on a VT, which is the first sign that a kiosk is starting
 * there. Without logind it notices nothing.
 */
#pragma once

#include <stdbool.h>

/* All zero is closed. */
struct login_watch {
    struct sd_login_monitor *monitor;
    /* These sessions existed at the last look. The list ends with NULL, or is NULL. */
    char **known;
};

/* Sessions that exist already are not reported. */
void login_watch_open(struct login_watch *watch);
void login_watch_close(struct login_watch *watch);

/* Returns the descriptor to poll for POLLIN, or -1. */
int login_watch_fd(const struct login_watch *watch);

/* Returns true if a session has opened on that VT since the last call. */
bool login_watch_any_new(struct login_watch *watch, int vt);
