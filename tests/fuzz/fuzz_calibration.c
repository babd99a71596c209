#include "fuzz.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "input/touch_map.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = strndup((const char *)bytes, size);
    struct touch_map map = TOUCH_MAP_IDENTITY;

    touch_map_parse(text, &map);
    free(text);

    struct action point = touch_map_apply(&map, (struct action){.x = 1, .y = 1, .dx = 1, .dy = 1});
    assert(isfinite(point.x) && isfinite(point.y) && isfinite(point.dx) && isfinite(point.dy));
    return 0;
}
