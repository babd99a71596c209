/* Where a running kmsfire listens, and where `kmsfire ctl` looks for it. */
#pragma once

#include <sys/un.h>

#include "base/base.h"

enum { SOCKET_PATH_SIZE = sizeof((struct sockaddr_un *)NULL)->sun_path, SOCKET_PATHS_MAX = 6 };

struct socket_paths {
    char paths[SOCKET_PATHS_MAX][SOCKET_PATH_SIZE];
    int count;
};

/*
 * Names this process's socket, which is in the unit's runtime folder, or else in one that only this
 * user can write. Logs the cause and returns false if there is no such folder.
 */
bool socket_path_for_server(char path[SOCKET_PATH_SIZE], bool is_service);

/* Lists the sockets to try, with those of the caller's own kmsfire before those of the units. */
void socket_paths_for_client(struct socket_paths *paths);

struct sockaddr_un socket_address(const char *path);
