#include "base/atomic_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The permissions that the target has or would get; false if it must not be replaced. */
static bool find_permissions(const char *target, mode_t *permissions)
{
    struct stat status;

    if (stat(target, &status) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        *permissions = 0666 & ~mask;
        return errno == ENOENT;
    }
    *permissions = status.st_mode & 0777;
    errno = S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP;
    return S_ISREG(status.st_mode) && access(target, W_OK) == 0;
}

FILE *atomic_file_open(struct atomic_file *draft, const char *target)
{
    mode_t permissions;

    if (!find_permissions(target, &permissions))
        return NULL;
    if (!realpath(target, draft->target)) /* writes through a symbolic link */
        snprintf(draft->target, sizeof draft->target, "%s", target);

    int folder_length = (int)(basename(draft->target) - draft->target);
    snprintf(draft->path, sizeof draft->path, "%.*s.kmsfire-XXXXXX", folder_length, draft->target);
    int fd = mkstemp(draft->path);
    if (fd < 0) {
        draft->path[0] = '\0';
        return NULL;
    }
    fchmod(fd, permissions); /* refused on FAT, where it does not matter */
    draft->stream = fdopen(fd, "wb");
    if (!draft->stream)
        close(fd);
    return draft->stream;
}

bool atomic_file_commit(struct atomic_file *draft)
{
    if (fflush(draft->stream) != 0 || ferror(draft->stream) || fsync(fileno(draft->stream)) != 0 ||
        rename(draft->path, draft->target) != 0)
        return false;
    draft->path[0] = '\0';
    atomic_file_discard(draft);
    return true;
}

void atomic_file_discard(struct atomic_file *draft)
{
    if (draft->stream)
        fclose(draft->stream);
    if (draft->path[0])
        unlink(draft->path);
    draft->stream = NULL;
    draft->path[0] = '\0';
}
