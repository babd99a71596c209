#include "base/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LINKS_MAX = 40 }; /* The kernel follows no more links than this in one path. */

/* Writes the path of `name` in the folder of `neighbour`. The result may overwrite `neighbour`. */
static bool path_beside(char result[PATH_MAX], const char *neighbour, const char *name)
{
    const char *slash = strrchr(neighbour, '/');
    size_t folder_length = slash && name[0] != '/' ? (size_t)(slash + 1 - neighbour) : 0;

    if (folder_length + strlen(name) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memmove(result, neighbour, folder_length);
    memcpy(result + folder_length, name, strlen(name) + 1);
    return true;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
static bool follow_links(char target[PATH_MAX], const char *path)
{
    if (!path_beside(target, "", path))
        return false;

    for (int links = 0; links <= LINKS_MAX; links++) {
        char destination[PATH_MAX] = "";

        if (readlink(target, destination, sizeof destination - 1) < 0)
            return errno == EINVAL || errno == ENOENT;
        if (!path_beside(target, target, destination))
            return false;
    }
    errno = ELOOP;
    return false;
}

/*
 * Finds the permissions that the file has or would get, and fails if it must not be replaced. As
 * stat() follows the links, this also fails where fs.protected_symlinks forbids following them.
 */
static bool find_permissions(const char *path, mode_t *permissions)
{
    struct stat status;

    if (stat(path, &status) != 0) {
        mode_t mask = umask(0);

        umask(mask);
        *permissions = 0666 & ~mask;
        return errno == ENOENT;
    }
    if (!S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP;
        return false;
    }
    *permissions = status.st_mode & 0777;
    return access(path, W_OK) == 0;
}

/* Creates an empty file with a new name beside the target. Returns its descriptor, or -1. */
static int create_temporary(const struct atomic_file *file, char path[PATH_MAX])
{
    return path_beside(path, file->target, ".kmsfire-XXXXXX") ? mkostemp(path, O_CLOEXEC) : -1;
}

FILE *atomic_file_open(struct atomic_file *file, const char *path)
{
    char draft[PATH_MAX];

    if (!find_permissions(path, &file->permissions) || !follow_links(file->target, path))
        return NULL;

    int fd = create_temporary(file, draft);
    if (fd < 0)
        return NULL;
    unlink(draft);
    file->stream = fdopen(fd, "wb");
    if (!file->stream)
        close(fd);
    return file->stream;
}

static bool copy_draft(const struct atomic_file *file, int copy)
{
    off_t offset = 0;
    ssize_t sent;

    do {
        sent = sendfile(copy, fileno(file->stream), &offset, 1 << 24);
    } while (sent > 0);
    if (sent < 0)
        return false;
    fchmod(copy, file->permissions); /* FAT refuses this, and has no permissions to keep. */
    return fsync(copy) == 0;
}

/* An unlinked file cannot get a name again, so a copy of the draft replaces the target. */
bool atomic_file_commit(struct atomic_file *file)
{
    char path[PATH_MAX];

    if (fflush(file->stream) != 0 || ferror(file->stream))
        return false;

    int copy = create_temporary(file, path);
    if (copy < 0)
        return false;

    bool is_replaced = copy_draft(file, copy) && rename(path, file->target) == 0;
    close(copy);
    if (is_replaced)
        atomic_file_discard(file);
    else
        unlink(path);
    return is_replaced;
}

void atomic_file_discard(struct atomic_file *file)
{
    if (file->stream)
        fclose(file->stream);
    file->stream = NULL;
}
