#include "system/unit_access.h"

#include <grp.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/base.h"

/* These agree with systemd/sandbox.in. */
#define UNIT_USER "_kmsfire"
static const char *const unit_groups[] = {"video", "input", "audio"};
static const char *const hidden_folders[] = {"/home/", "/root/", "/run/user/", "/tmp/",
                                             "/var/tmp/"};

static bool is_hidden(const char *path)
{
    for (size_t i = 0; i < COUNT(hidden_folders); i++) {
        if (strncmp(path, hidden_folders[i], strlen(hidden_folders[i])) == 0)
            return true;
    }
    return false;
}

/* `right` is the bit for others, such as S_IROTH. */
static bool is_allowed(const char *path, mode_t right)
{
    const struct passwd *user = getpwnam(UNIT_USER);
    struct stat file;

    if (stat(path, &file) != 0)
        return false;
    if (user && file.st_uid == user->pw_uid)
        return file.st_mode & right << 6;
    for (size_t i = 0; i < COUNT(unit_groups); i++) {
        const struct group *group = getgrnam(unit_groups[i]);

        if (group && file.st_gid == group->gr_gid)
            return file.st_mode & right << 3;
    }
    return file.st_mode & right;
}

static bool can_reach(const char *path)
{
    char folder[PATH_MAX];

    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (!is_allowed(folder, S_IXOTH))
            return false;
    }
    return true;
}

const char *unit_access_obstacle(const char *path)
{
    char target[PATH_MAX];

    if (!realpath(path, target))
        return NULL;
    if (is_hidden(path) || is_hidden(target))
        return "they see no home folder and no /tmp; move it under /etc or /usr/local/share";
    if (!can_reach(path) || !can_reach(target))
        return "a folder above it is closed to them; open that with chmod a+x";
    return is_allowed(target, S_IROTH) ? NULL : "they have no permission; give it with chmod a+r";
}
