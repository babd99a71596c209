/* KMS properties, looked up by name. A driver may lack any of them. */
#pragma once

#include <xf86drmMode.h>

#include "base/base.h"

struct property {
    uint32_t id; /* The id is 0 if the object has no such property. */
    uint64_t value;
    char enum_name[DRM_PROP_NAME_LEN]; /* Only an enum's value has a name. */
};

/* `object_type` is one of the DRM_MODE_OBJECT constants. */
struct property property_get(int card_fd, uint32_t object_id, uint32_t object_type,
                             const char *name);

/* Looks up a value of an enum property by its name. Returns false if the driver lacks it. */
bool property_find_enum(int card_fd, uint32_t property_id, const char *name, uint64_t *value);

/* Skips a value that is set already. Returns false if the driver lacks or refuses the property. */
bool property_set(int card_fd, uint32_t object_id, uint32_t object_type, const char *name,
                  uint64_t value);
