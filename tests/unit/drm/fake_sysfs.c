/* Replaces drm/sysfs.c, with the connectors of the fake cards. */
#include "drm/sysfs.h"

#include <fcntl.h>
#include <unistd.h>

#include "drm/connector.h"

void sysfs_list_connectors(const struct display_source *source, const char *node,
                           connector_visitor *visit, void *context)
{
    struct connectors connectors;
    int card = open(node, O_RDONLY | O_CLOEXEC);

    (void)source;
    connectors_read(&connectors, card, "", PROBE_NONE);
    for (int i = 0; i < connectors.count; i++)
        visit(context, connectors.all[i].name,
              connectors.all[i].state->connection != DRM_MODE_DISCONNECTED);
    connectors_free(&connectors);
    close(card);
}
