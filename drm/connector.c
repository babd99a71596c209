#include "drm/connector.h"

#include <stdio.h>
#include <string.h>

#include "drm/property.h"

static struct property property_of(int card, const struct connector *connector, const char *name)
{
    return property_get(card, connector->state->connector_id, DRM_MODE_OBJECT_CONNECTOR, name);
}

static drmModeConnector *read_state(int card, uint32_t id, enum probing probing)
{
    if (probing == PROBE_ALL)
        return drmModeGetConnector(card, id);

    drmModeConnector *state = drmModeGetConnectorCurrent(card, id);
    if (probing == PROBE_NONE || !state || state->count_modes ||
        state->connection == DRM_MODE_DISCONNECTED)
        return state;
    drmModeFreeConnector(state);
    return drmModeGetConnector(card, id);
}

static struct connector describe(int card, drmModeConnector *state)
{
    struct connector connector = {.state = state};
    const char *type = drmModeGetConnectorTypeName(state->connector_type);

    snprintf(connector.name, sizeof connector.name, "%s-%u", type ? type : "Unknown",
             state->connector_type_id);
    for (int i = 0; i < state->count_encoders; i++) {
        drmModeEncoder *encoder = drmModeGetEncoder(card, state->encoders[i]);
        if (encoder)
            connector.possible_crtcs |= encoder->possible_crtcs;
        if (encoder && encoder->encoder_id == state->encoder_id)
            connector.crtc_id = encoder->crtc_id;
        drmModeFreeEncoder(encoder);
    }
    return connector;
}

static const char *judge(int card, const struct connector *connector, const char *chosen,
                         bool card_has_monitor)
{
    const drmModeConnector *state = connector->state;

    if (chosen && strcasecmp(chosen, connector->name) != 0)
        return "not the chosen connector";
    if (state->connection == DRM_MODE_DISCONNECTED)
        return "no monitor";
    if (state->count_modes == 0)
        return "no modes";
    if (chosen)
        return NULL;
    /* Composite cannot sense a TV. It is used if it is lit already, or if nothing else is there. */
    if (state->connection != DRM_MODE_CONNECTED && !connector->crtc_id && card_has_monitor)
        return "status unknown, and another connector has a monitor";
    return property_of(card, connector, "non-desktop").value ? "a headset, not a screen" : NULL;
}

bool connectors_read(struct connectors *connectors, int card, const char *chosen,
                     enum probing probing)
{
    drmModeRes *resources = drmModeGetResources(card);
    bool has_monitor = false;

    *connectors = (struct connectors){.resources = resources};
    for (int i = 0; resources && i < min_int(resources->count_connectors, CONNECTORS_MAX); i++) {
        drmModeConnector *state = read_state(card, resources->connectors[i], probing);
        if (!state)
            continue;
        connectors->all[connectors->count++] = describe(card, state);
        has_monitor |= state->connection == DRM_MODE_CONNECTED;
    }
    for (int i = 0; i < connectors->count; i++)
        connectors->all[i].skip_reason = judge(card, &connectors->all[i], chosen, has_monitor);
    return resources != NULL;
}

void connectors_free(struct connectors *connectors)
{
    for (int i = 0; i < connectors->count; i++)
        drmModeFreeConnector(connectors->all[i].state);
    drmModeFreeResources(connectors->resources);
}

int connector_rotation(int card, const struct connector *connector)
{
    static const char *const by_quarter_turn[] = {"Normal", "Right Side Up", "Upside Down",
                                                  "Left Side Up"};
    struct property orientation = property_of(card, connector, "panel orientation");

    for (int turns = 0; turns < 4; turns++) {
        if (strcmp(orientation.word, by_quarter_turn[turns]) == 0)
            return 90 * turns;
    }
    return 0;
}

bool connector_link_is_bad(int card, const struct connector *connector)
{
    return property_of(card, connector, "link-status").value == DRM_MODE_LINK_STATUS_BAD;
}

bool connector_is_built_in(const struct connector *connector)
{
    uint32_t type = connector->state->connector_type;

    return type == DRM_MODE_CONNECTOR_DSI || type == DRM_MODE_CONNECTOR_DPI ||
           type == DRM_MODE_CONNECTOR_SPI || type == DRM_MODE_CONNECTOR_eDP ||
           type == DRM_MODE_CONNECTOR_LVDS;
}

bool connector_is_analogue_tv(const struct connector *connector)
{
    uint32_t type = connector->state->connector_type;

    return type == DRM_MODE_CONNECTOR_Composite || type == DRM_MODE_CONNECTOR_SVIDEO ||
           type == DRM_MODE_CONNECTOR_TV;
}
