#include "system/systemd.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

bool service_is_managed(void)
{
    return getenv("NOTIFY_SOCKET") != NULL;
}

static void notify(const char *message)
{
    const char *path = getenv("NOTIFY_SOCKET");
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t length = path ? strlen(path) : 0;

    if (!length || length >= sizeof address.sun_path)
        return;
    memcpy(address.sun_path, path, length);
    if (path[0] == '@') /* an abstract address */
        address.sun_path[0] = '\0';

    int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0)
        return;
    sendto(fd, message, strlen(message), 0, (struct sockaddr *)&address,
           (socklen_t)(offsetof(struct sockaddr_un, sun_path) + length));
    close(fd);
}

void service_announce_ready(struct service *service, nanoseconds now)
{
    const char *microseconds = getenv("WATCHDOG_USEC");

    service->watchdog_interval = microseconds ? strtoll(microseconds, NULL, 10) * 1000 / 2 : 0;
    service->deadline = service->watchdog_interval > 0 ? now + service->watchdog_interval : NEVER;
    notify("READY=1");
}

void service_update(struct service *service, nanoseconds now)
{
    if (now < service->deadline)
        return;
    notify("WATCHDOG=1");
    service->deadline = now + service->watchdog_interval;
}

static FILE *open_origin(const char *mode)
{
    const char *folder = getenv("RUNTIME_DIRECTORY");
    char path[PATH_MAX];

    if (!folder)
        return NULL;
    snprintf(path, sizeof path, "%s/origin-vt", folder);
    return fopen(path, mode);
}

void service_save_origin(int vt)
{
    FILE *file = open_origin("we");

    if (!file)
        return;
    fprintf(file, "%d\n", vt);
    fclose(file);
}

int service_load_origin(void)
{
    FILE *file = open_origin("re");
    char line[16];
    int vt = file && fgets(line, sizeof line, file) ? (int)strtol(line, NULL, 10) : 0;

    if (file)
        fclose(file);
    return vt;
}
