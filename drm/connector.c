#include "drm/connector.h"

#include <stdio.h>
#include <string.h>

#include "display/console.h"
#include "drm/plane.h"
#include "drm/property.h"

static struct property property_of(int card_fd, const struct connector *connector, const char *name)
{
    return property_get(card_fd, connector->state->connector_id, DRM_MODE_OBJECT_CONNECTOR, name);
}

static drmModeConnector *read_state(int card_fd, uint32_t id, enum probing probing)
{
    if (probing == PROBE_ALL)
        return drmModeGetConnector(card_fd, id);

    drmModeConnector *state = drmModeGetConnectorCurrent(card_fd, id);
    if (probing == PROBE_NONE || !state || state->count_modes ||
        state->connection == DRM_MODE_DISCONNECTED)
        return state;
    drmModeFreeConnector(state);
    return drmModeGetConnector(card_fd, id);
}

static void write_name(const drmModeConnector *state, char name[CONNECTOR_NAME_SIZE])
{
    const char *type = drmModeGetConnectorTypeName(state->connector_type);

    snprintf(name, CONNECTOR_NAME_SIZE, "%s-%u", type ? type : "Unknown", state->connector_type_id);
}

bool connector_read_name(int card_fd, uint32_t id, char name[CONNECTOR_NAME_SIZE])
{
    drmModeConnector *state = read_state(card_fd, id, PROBE_NONE);

    if (!state)
        return false;
    write_name(state, name);
    drmModeFreeConnector(state);
    return true;
}

static struct connector describe(int card_fd, drmModeConnector *state)
{
    struct connector connector = {.state = state};

    write_name(state, connector.name);
    for (int i = 0; i < state->count_encoders; i++) {
        drmModeEncoder *encoder = drmModeGetEncoder(card_fd, state->encoders[i]);
        if (encoder)
            connector.possible_crtcs |= encoder->possible_crtcs;
        if (encoder && encoder->encoder_id == state->encoder_id)
            connector.crtc_id = encoder->crtc_id;
        drmModeFreeEncoder(encoder);
    }
    return connector;
}

static const char *skip_reason_for(int card_fd, const struct connector *connector,
                                   const char *requested, bool card_has_monitor)
{
    const drmModeConnector *state = connector->state;

    if (requested[0] && strcasecmp(requested, connector->name) != 0)
        return "not the chosen connector";
    if (state->connection == DRM_MODE_DISCONNECTED)
        return "no monitor";
    if (state->count_modes == 0)
        return "no modes";
    if (requested[0])
        return NULL;
    /* Composite cannot detect a TV, so it is used if it is on already or nothing else is there. */
    if (state->connection != DRM_MODE_CONNECTED && !connector->crtc_id && card_has_monitor)
        return "status unknown, and another connector has a monitor";
    if (property_of(card_fd, connector, "non-desktop").value)
        return "a headset, not a screen";
    return NULL;
}

bool connectors_read(struct connectors *connectors, int card_fd, const char *requested,
                     enum probing probing)
{
    drmModeRes *resources = drmModeGetResources(card_fd);
    bool has_monitor = false;

    *connectors = (struct connectors){.resources = resources};
    for (int i = 0; resources && i < min_int(resources->count_connectors, CONNECTORS_MAX); i++) {
        drmModeConnector *state = read_state(card_fd, resources->connectors[i], probing);
        if (!state)
            continue;
        connectors->all[connectors->count++] = describe(card_fd, state);
        has_monitor |= state->connection == DRM_MODE_CONNECTED;
    }
    for (int i = 0; i < connectors->count; i++)
        connectors->all[i].skip_reason =
            skip_reason_for(card_fd, &connectors->all[i], requested, has_monitor);
    return resources != NULL;
}

void connectors_free(struct connectors *connectors)
{
    for (int i = 0; i < connectors->count; i++)
        drmModeFreeConnector(connectors->all[i].state);
    drmModeFreeResources(connectors->resources);
}

static int panel_rotation(int card_fd, const struct connector *connector)
{
    /* Each orientation's index is the number of clockwise quarter turns that it needs. */
    static const char *const orientations[] = {"Normal", "Right Side Up", "Upside Down",
                                               "Left Side Up"};
    struct property orientation = property_of(card_fd, connector, "panel orientation");

    for (int turns = 0; turns < 4; turns++) {
        if (strcmp(orientation.enum_name, orientations[turns]) == 0)
            return 90 * turns;
    }
    return 0;
}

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

int connector_rotation(int card_fd, const struct connectors *connectors,
                       const struct connector *connector)
{
    int own = panel_rotation(card_fd, connector);

    if (own)
        return own;

    int in_software = is_beside_a_panel(connectors, connector) ? 0 : console_rotation();
    int of_console = (in_software + plane_rotation(card_fd, connector)) % 360;
    return of_console && console_is_on_card(card_fd) ? of_console : 0;
}

bool connector_link_is_bad(int card_fd, const struct connector *connector)
{
    return property_of(card_fd, connector, "link-status").value == DRM_MODE_LINK_STATUS_BAD;
}

bool connector_is_built_in(const struct connector *connector)
{
    uint32_t type = connector->state->connector_type;

    return type == DRM_MODE_CONNECTOR_DSI || type == DRM_MODE_CONNECTOR_DPI ||
           type == DRM_MODE_CONNECTOR_SPI || type == DRM_MODE_CONNECTOR_eDP ||
           type == DRM_MODE_CONNECTOR_LVDS;
}

bool connector_is_spi(const struct connector *connector)
{
    return connector->state->connector_type == DRM_MODE_CONNECTOR_SPI;
}

bool connector_is_analogue_tv(const struct connector *connector)
{
    uint32_t type = connector->state->connector_type;

    return type == DRM_MODE_CONNECTOR_Composite || type == DRM_MODE_CONNECTOR_SVIDEO ||
           type == DRM_MODE_CONNECTOR_TV;
}
