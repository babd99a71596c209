#include "drm/sysfs.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

/* The status is "connected", "disconnected" or "unknown". */
static bool is_disconnected(const char *folder)
{
    char path[PATH_MAX];

    snprintf(path, sizeof path, "%s/status", folder);
    FILE *status = fopen(path, "re");
    if (!status)
        return true;

    int initial = fgetc(status);
    fclose(status);
    return initial == 'd';
}

void sysfs_list_connectors(const struct display_source *source, const char *node,
                           connector_visitor *visit, void *context)
{
    char pattern[64];
    struct stat card;
    glob_t folders = {0};

    (void)source;
    if (stat(node, &card) != 0)
        return;
    snprintf(pattern, sizeof pattern, "/sys/dev/char/%u:%u/card*-*", major(card.st_rdev),
             minor(card.st_rdev));
    glob(pattern, 0, NULL, &folders);
    for (size_t i = 0; i < folders.gl_pathc; i++) {
        /* The connector's name follows the card's, as in "card0-HDMI-A-1". */
        const char *name = strchr(folders.gl_pathv[i], '-') + 1;

        if (!strstr(name, "Writeback"))
            visit(context, name, !is_disconnected(folders.gl_pathv[i]));
    }
    globfree(&folders);
}
