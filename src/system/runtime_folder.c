#include "system/runtime_folder.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const char *runtime_folder(void)
{
    static char path[PATH_MAX];
    const char *of_unit = getenv("RUNTIME_DIRECTORY"), *of_user = getenv("XDG_RUNTIME_DIR");

    if (of_unit && *of_unit)
        return of_unit;
    if (geteuid() == 0)
        snprintf(path, sizeof path, "/run/kmsfire-root");
    else if (of_user && *of_user)
        snprintf(path, sizeof path, "%s/kmsfire", of_user);
    else
        return NULL;
    if (mkdir(path, 0755) != 0)
        return errno == EEXIST ? path : NULL;
    chmod(path, 0755); /* The units look into root's folder, whatever its umask. */
    return path;
}
