#include "drm/orientation.h"

#include "display/console.h"
#include "drm/plane.h"
#include "drm/property.h"

/*
 * All of a card's monitors share one console. If a built-in panel is among them, a rotation is
 * meant for that panel, and not for a monitor that was plugged in beside it.
 */
static bool is_beside_a_panel(const struct connectors *connectors,
                              const struct connector *connector)
{
    if (connector_is_built_in(connector))
        return false;
    for (int i = 0; i < connectors->count; i++) {
        const struct connector *other = &connectors->all[i];
        if (connector_is_built_in(other) && other->state->connection == DRM_MODE_CONNECTED)
            return true;
    }
    return false;
}

/* The kernel leaves a half turn of the console to the plane if it can, and no other turn. */
static int plane_rotation(int card_fd, const struct connector *connector)
{
    uint32_t plane_id = connector->crtc_id ? plane_find_primary(card_fd, connector->crtc_id) : 0;
    struct property rotation = property_get(card_fd, plane_id, DRM_MODE_OBJECT_PLANE, "rotation");

    return rotation.value == DRM_MODE_ROTATE_180 ? 180 : 0;
}

int upright_rotation(int card_fd, const struct connectors *connectors,
                     const struct connector *connector)
{
    int own = connector_rotation(card_fd, connector);

    if (own)
        return own;

    int in_software = is_beside_a_panel(connectors, connector) ? 0 : console_rotation();
    int of_console = (in_software + plane_rotation(card_fd, connector)) % 360;
    return of_console && console_is_on_card(card_fd) ? of_console : 0;
}
