#include "drm/property.h"

#include <string.h>

static struct property describe(const drmModePropertyRes *details, uint64_t value)
{
    struct property property = {.id = details->prop_id, .value = value};

    for (int i = 0; i < details->count_enums; i++) {
        if (details->enums[i].value == value)
            memcpy(property.enum_name, details->enums[i].name, sizeof property.enum_name - 1);
    }
    return property;
}

struct property property_get(int card_fd, uint32_t object_id, uint32_t object_type,
                             const char *name)
{
    drmModeObjectProperties *all = drmModeObjectGetProperties(card_fd, object_id, object_type);
    struct property found = {0};

    for (uint32_t i = 0; all && i < all->count_props && !found.id; i++) {
        drmModePropertyRes *details = drmModeGetProperty(card_fd, all->props[i]);
        if (details && strcmp(details->name, name) == 0)
            found = describe(details, all->prop_values[i]);
        drmModeFreeProperty(details);
    }
    drmModeFreeObjectProperties(all);
    return found;
}

bool property_find_enum(int card_fd, uint32_t property_id, const char *name, uint64_t *value)
{
    drmModePropertyRes *details = property_id ? drmModeGetProperty(card_fd, property_id) : NULL;
    bool is_found = false;

    for (int i = 0; details && i < details->count_enums; i++) {
        if (strcmp(details->enums[i].name, name) == 0) {
            *value = details->enums[i].value;
            is_found = true;
        }
    }
    drmModeFreeProperty(details);
    return is_found;
}

bool property_set(int card_fd, uint32_t object_id, uint32_t object_type, const char *name,
                  uint64_t value)
{
    struct property property = property_get(card_fd, object_id, object_type, name);

    return property.id &&
           (property.value == value ||
            drmModeObjectSetProperty(card_fd, object_id, object_type, property.id, value) == 0);
}
