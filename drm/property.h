/* KMS properties by name. Any of them may be missing from a driver. */
#pragma once

#include "base/base.h"

struct property {
    uint32_t id; /* 0 if the object has no such property */
    uint64_t value;
    char word[32]; /* the name of the value, if it is one of an enum's */
};

struct property property_get(int card, uint32_t object, uint32_t object_type, const char *name);

/* Does nothing if it has that value already. False if it is missing or the driver refuses. */
bool property_set(int card, uint32_t object, uint32_t object_type, const char *name,
                  uint64_t value);
