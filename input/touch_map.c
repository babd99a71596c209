#include "input/touch_map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* No real calibration comes near this limit, which keeps every mapped point finite. */
static const float COEFFICIENT_MAX = 1000;

/* Returns whether each axis still runs mostly the way that it did. */
static bool keeps_axes(const struct touch_map *map)
{
    return map->matrix[0][0] > fabsf(map->matrix[0][1]) &&
           map->matrix[1][1] > fabsf(map->matrix[1][0]);
}

bool touch_map_parse(const char *text, struct touch_map *map)
{
    struct touch_map parsed;

    for (int i = 0; i < 6; i++) {
        char *end;
        float number = strtof(text, &end);

        if (end == text || isnan(number) || fabsf(number) > COEFFICIENT_MAX)
            return false;
        parsed.matrix[i / 3][i % 3] = number;
        text = end;
    }
    if (text[strspn(text, " \t")])
        return false;
    parsed.is_upright = !keeps_axes(&parsed);
    *map = parsed;
    return true;
}

struct touch_map touch_map_with_rotation(struct touch_map calibration,
                                         struct touch_rotation rotation)
{
    if (!rotation.is_given)
        return calibration;

    struct touch_map map = calibration.is_upright ? TOUCH_MAP_IDENTITY : calibration;
    /* Each quarter turn takes (x, y) to (y, 1 - x). */
    for (int turned = 0; turned < rotation.degrees; turned += 90) {
        for (int column = 0; column < 3; column++) {
            float old_x = map.matrix[0][column];

            map.matrix[0][column] = map.matrix[1][column];
            map.matrix[1][column] = -old_x;
        }
        map.matrix[1][2] += 1;
    }
    map.is_upright = true;
    return map;
}

struct action touch_map_apply(const struct touch_map *map, struct action point)
{
    const float *x = map->matrix[0], *y = map->matrix[1];
    struct action mapped = point;

    mapped.x = x[0] * point.x + x[1] * point.y + x[2];
    mapped.y = y[0] * point.x + y[1] * point.y + y[2];
    mapped.dx = x[0] * point.dx + x[1] * point.dy;
    mapped.dy = y[0] * point.dx + y[1] * point.dy;
    mapped.is_upright = map->is_upright;
    return mapped;
}
