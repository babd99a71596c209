#include "control/socket_path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"

#define SOCKET_NAME "/kmsfire.sock"

enum { FOLDER_SIZE = 32 };

static void add_folder(struct socket_paths *paths, const char *folder)
{
    if (folder && folder[0] == '/' && strlen(folder) + sizeof SOCKET_NAME <= SOCKET_PATH_SIZE)
        stpcpy(stpcpy(paths->paths[paths->count++], folder), SOCKET_NAME);
}

/* Only in a folder of our own can nobody else put a socket in the place of ours. */
static void add_folder_if_own(struct socket_paths *paths, const char *folder)
{
    struct stat status;

    if (folder && lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) &&
        status.st_uid == geteuid() && !(status.st_mode & (S_IWGRP | S_IWOTH)))
        add_folder(paths, folder);
}

/* sudo and cron leave XDG_RUNTIME_DIR unset, so the folder is also found by the user's ID. */
static void add_user_folder(struct socket_paths *paths)
{
    char folder[FOLDER_SIZE] = "/run";

    if (geteuid() != 0)
        snprintf(folder, sizeof folder, "/run/user/%u", (unsigned)geteuid());
    add_folder_if_own(paths, folder);
}

/* The fallback serves a user to whom no login manager has given a runtime folder. */
static void name_fallback_folder(char folder[FOLDER_SIZE])
{
    snprintf(folder, FOLDER_SIZE, "/tmp/kmsfire-%u", (unsigned)geteuid());
}

bool socket_path_for_server(char path[SOCKET_PATH_SIZE], bool is_service)
{
    struct socket_paths paths = {0};
    char fallback[FOLDER_SIZE];

    if (is_service)
        add_folder(&paths, getenv("RUNTIME_DIRECTORY"));
    add_folder_if_own(&paths, getenv("XDG_RUNTIME_DIR"));
    add_user_folder(&paths);
    name_fallback_folder(fallback);
    if (paths.count == 0) {
        mkdir(fallback, 0700);
        add_folder_if_own(&paths, fallback);
    }
    if (paths.count == 0)
        return log_error("kmsfire ctl will not work, since %s is not this user's own folder; set "
                         "XDG_RUNTIME_DIR to one",
                         fallback);
    memcpy(path, paths.paths[0], SOCKET_PATH_SIZE);
    return true;
}

void socket_paths_for_client(struct socket_paths *paths)
{
    char fallback[FOLDER_SIZE];

    *paths = (struct socket_paths){0};
    add_folder(paths, getenv("RUNTIME_DIRECTORY")); /* systemd sets it for ExecReload. */
    add_folder(paths, getenv("XDG_RUNTIME_DIR"));   /* Root may name any user's folder. */
    add_user_folder(paths);
    name_fallback_folder(fallback);
    add_folder_if_own(paths, fallback);
    add_folder(paths, "/run/kmsfire-saver");
    add_folder(paths, "/run/kmsfire");
}

struct sockaddr_un socket_address(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};

    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    return address;
}
