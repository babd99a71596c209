#include "drm/card.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

enum card_status card_open(const char *path, int *fd)
{
    *fd = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (*fd < 0)
        return errno == EACCES || errno == EPERM ? CARD_DENIED : CARD_ABSENT;
    if (!drmIsKMS(*fd))
        return CARD_RENDER_ONLY;

    /*
     * Without ASPECT_RATIO, the kernel hides the aspect flag of the mode that is set. Setting that
     * mode again would then be a full modeset, for which a TV goes black. Without UNIVERSAL_PLANES,
     * it hides the primary planes.
     */
    drmSetClientCap(*fd, DRM_CLIENT_CAP_ASPECT_RATIO, 1);
    drmSetClientCap(*fd, DRM_CLIENT_CAP_UNIVERSAL_PLANES, 1);
    return drmIsMaster(*fd) ? CARD_MASTER : CARD_BUSY;
}

enum card_status card_probe(const char *nodes)
{
    enum card_status highest = CARD_ABSENT;
    glob_t found = {0};

    glob(nodes, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        int fd;
        highest = max_int(highest, card_open(found.gl_pathv[i], &fd));
        if (fd >= 0)
            close(fd);
    }
    globfree(&found);
    return highest;
}

const char *card_status_message(enum card_status status)
{
    switch (status) {
    case CARD_ABSENT:
        return "there is no graphics card";
    case CARD_RENDER_ONLY:
        return "the graphics card has no display side";
    case CARD_DENIED:
        return "no permission for the graphics card: join the group video and log in again";
    case CARD_BUSY:
        return "another program holds the graphics card: stop it, log in on a free VT, or run "
               "sudo kmsfire --output kms";
    case CARD_MASTER:
        break;
    }
    return "no monitor is connected";
}
