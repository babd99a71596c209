#include "base/user_file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/log.h"

static FILE *refuse(const char *kind, const char *path, const char *cause)
{
    log_error("cannot read the %s %s: %s", kind, path, cause);
    return NULL;
}

FILE *user_file_open(const char *kind, const char *path, off_t *size)
{
    struct stat status;

    /* Check before opening: opening a pipe blocks, and opening a device can have side effects. */
    if (stat(path, &status) != 0)
        return refuse(kind, path, strerror(errno));
    if (S_ISDIR(status.st_mode))
        return refuse(kind, path, "it is a directory; name a file in it");
    if (!S_ISREG(status.st_mode))
        return refuse(kind, path, "it is a pipe or a device; name a regular file");
    if (status.st_size == 0)
        return refuse(kind, path, "the file is empty");
    if (size)
        *size = status.st_size;

    FILE *file = fopen(path, "rbe");
    return file ? file : refuse(kind, path, strerror(errno));
}
