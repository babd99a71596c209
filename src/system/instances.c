#include "system/instances.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "system/runtime_folder.h"

#define RECORD_PREFIX "/instance-"

enum record_state { RECORD_UNREADABLE, RECORD_STALE, RECORD_LIVE };

void instance_publish(struct instance_record *record, const struct instance *instance)
{
    const char *folder = runtime_folder();
    struct flock lock = {.l_type = F_WRLCK};

    record->fd = -1;
    if (!folder)
        return;
    snprintf(record->path, sizeof record->path, "%s" RECORD_PREFIX "%d", folder, (int)getpid());
    unlink(record->path);
    record->fd = open(record->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (record->fd < 0)
        return;
    /* Only now may others open it. A reader's lock would have kept us from taking ours. */
    fcntl(record->fd, F_OFD_SETLK, &lock);
    instance_update(record, instance);
    fchmod(record->fd, 0644);
}

void instance_update(const struct instance_record *record, const struct instance *instance)
{
    /* A record that could not be written, as on a full /run, is better absent than out of date. */
    if (record->fd >= 0 && pwrite(record->fd, instance, sizeof *instance, 0) != sizeof *instance)
        unlink(record->path);
}

void instance_withdraw(struct instance_record *record)
{
    if (record->fd < 0)
        return;
    unlink(record->path);
    close(record->fd);
    record->fd = -1;
}

static enum record_state read_record(const char *path, struct instance *instance)
{
    struct flock lock = {.l_type = F_RDLCK}; /* Only a write lock would stand in its way. */
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);

    if (fd < 0)
        return RECORD_UNREADABLE;
    bool is_whole = read(fd, instance, sizeof *instance) == sizeof *instance;
    bool is_locked = fcntl(fd, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(fd);
    if (!is_whole)
        return RECORD_UNREADABLE;
    return is_locked ? RECORD_LIVE : RECORD_STALE;
}

/* Release the result with globfree(). A path may be in it twice. */
static glob_t list_records(void)
{
    const char *folder = runtime_folder();
    char pattern[PATH_MAX];
    glob_t paths = {0};

    glob(TRUSTED_RUNTIME_FOLDERS RECORD_PREFIX "*", 0, NULL, &paths);
    if (folder) {
        snprintf(pattern, sizeof pattern, "%s" RECORD_PREFIX "*", folder);
        glob(pattern, GLOB_APPEND, NULL, &paths);
    }
    return paths;
}

static bool is_running_other(const struct instance_record *own, const char *path,
                             struct instance *instance)
{
    return strcmp(path, own->path) != 0 && read_record(path, instance) == RECORD_LIVE;
}

bool instance_find_on_vt(const struct instance_record *own, int vt, struct instance *found)
{
    glob_t paths = list_records();
    bool exists = false;

    for (size_t i = 0; !exists && i < paths.gl_pathc; i++)
        exists = is_running_other(own, paths.gl_pathv[i], found) && found->vt == vt;
    globfree(&paths);
    return exists;
}

bool instance_any_watching(const struct instance_record *own)
{
    glob_t paths = list_records();
    struct instance other;
    bool exists = false;

    for (size_t i = 0; !exists && i < paths.gl_pathc; i++)
        exists = is_running_other(own, paths.gl_pathv[i], &other) && other.is_watching;
    globfree(&paths);
    return exists;
}

bool instance_take_stale(int vt, struct instance *found)
{
    glob_t paths = list_records();
    bool exists = false;

    for (size_t i = 0; i < paths.gl_pathc; i++) {
        struct instance instance;

        if (read_record(paths.gl_pathv[i], &instance) != RECORD_STALE || instance.vt != vt)
            continue;
        unlink(paths.gl_pathv[i]);
        *found = instance;
        exists = true;
    }
    globfree(&paths);
    return exists;
}
