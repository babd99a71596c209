#include "control/public_file.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool is_public_folder(const char *path)
{
    struct stat status;

    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == 0 &&
           (status.st_mode & (S_IWGRP | S_IWOTH | S_IXOTH)) == S_IXOTH;
}

bool is_public_file(const char *path)
{
    char folder[PATH_MAX];
    struct stat status;

    if (path[0] != '/')
        return false;
    for (const char *slash = path; slash; slash = strchr(slash + 1, '/')) {
        snprintf(folder, sizeof folder, "%.*s", slash == path ? 1 : (int)(slash - path), path);
        if (!is_public_folder(folder))
            return false;
    }
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode) && (status.st_mode & S_IROTH);
}
