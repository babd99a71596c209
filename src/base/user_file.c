#include "base/user_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/base.h"
#include "base/log.h"

static void *refuse(const char *kind, const char *path, const char *cause)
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

static uint8_t *read_bytes(const char *kind, const char *path, FILE *file, size_t size)
{
    uint8_t *bytes = malloc(size);

    if (!bytes)
        return refuse(kind, path, "out of memory");
    if (fread(bytes, 1, size, file) == size)
        return bytes;
    refuse(kind, path, ferror(file) ? strerror(errno) : "it changed while it was read");
    free(bytes);
    return NULL;
}

uint8_t *user_file_read(const char *kind, const char *path, size_t size_max, size_t *size)
{
    off_t file_size = 0;
    FILE *file = user_file_open(kind, path, &file_size);
    uint8_t *bytes = NULL;

    if (!file)
        return NULL;
    *size = (size_t)file_size;
    if (file_size > (off_t)size_max)
        log_error("cannot read the %s %s: it is over %zu MB", kind, path, size_max >> 20);
    else
        bytes = read_bytes(kind, path, file, *size);
    fclose(file);
    return bytes;
}

bool user_file_is_font_path(const char *name)
{
    static const char *const extensions[] = {".ttf", ".otf", ".ttc",  ".otc",
                                             ".pfb", ".pfa", ".woff", ".woff2"};
    const char *extension = strrchr(name, '.');

    for (size_t i = 0; extension && i < COUNT(extensions); i++)
        if (strcasecmp(extension, extensions[i]) == 0)
            return true;
    return strchr(name, '/') != NULL;
}
