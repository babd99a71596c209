/* Bounds-checked reading of binary data. The data stays its owner's. */
#pragma once

#include <string.h>

#include "base/base.h"

struct bytes {
    const uint8_t *data;
    size_t size;
};

enum byte_order { ORDER_BIG_ENDIAN, ORDER_LITTLE_ENDIAN };

/* Returns the part from `offset` on, which is empty if that lies past the end. */
static inline struct bytes bytes_from(struct bytes bytes, size_t offset)
{
    size_t skipped = offset < bytes.size ? offset : bytes.size;

    return (struct bytes){.data = bytes.data + skipped, .size = bytes.size - skipped};
}

static inline bool bytes_match(struct bytes bytes, size_t offset, const char *text)
{
    struct bytes rest = bytes_from(bytes, offset);

    return rest.size >= strlen(text) && memcmp(rest.data, text, strlen(text)) == 0;
}

/* Returns an unsigned number of 1 to 4 bytes, or 0 if it does not lie wholly inside the data. */
static inline uint32_t bytes_number(struct bytes bytes, size_t offset, size_t length,
                                    enum byte_order order)
{
    struct bytes rest = bytes_from(bytes, offset);
    uint32_t number = 0;

    if (rest.size < length)
        return 0;
    for (size_t i = 0; i < length; i++)
        number = number << 8 | rest.data[order == ORDER_BIG_ENDIAN ? i : length - 1 - i];
    return number;
}
