#include "tests/unit/support/support.h"

#include <math.h>

#include "input/touch_map.h"

enum { AUTO = -1 };

/* Each row maps the same drag, from (0.1, 0.3) to (0.2, 0.6). */
static const struct {
    const char *calibration;
    int rotation;
    float x, y, dx, dy;
    bool is_upright;
} drags[] = {
    {"1 0 0 0 1 0", AUTO, 0.2f, 0.6f, 0.1f, 0.3f, false},
    {"0 -1 1 1 0 0", AUTO, 0.4f, 0.2f, -0.3f, 0.1f, true},
    {"-1 0 1 0 -1 1", AUTO, 0.8f, 0.4f, -0.1f, -0.3f, true},
    {" 0.0\t1.0 0.0  -1.0 0.0 1.0 ", AUTO, 0.6f, 0.8f, 0.3f, -0.1f, true},

    /* A resistive panel's calibration turns nothing, so the touch must still follow the picture. */
    {"1.1 0 -0.05 0 1.2 -0.1", AUTO, 0.17f, 0.62f, 0.11f, 0.36f, false},
    {"1.1 0 -0.05 0 1.2 -0.1", 180, 0.83f, 0.38f, -0.11f, -0.36f, true},

    {"1 0 0 0 1 0", 0, 0.2f, 0.6f, 0.1f, 0.3f, true},
    {"1 0 0 0 1 0", 90, 0.6f, 0.8f, 0.3f, -0.1f, true},
    {"1 0 0 0 1 0", 270, 0.4f, 0.2f, -0.3f, 0.1f, true},
    {"0 -1 1 1 0 0", 270, 0.4f, 0.2f, -0.3f, 0.1f, true},
};

START_TEST(a_touch_is_turned_once)
{
    struct touch_rotation rotation = {drags[_i].rotation != AUTO, drags[_i].rotation};
    struct action drag = {.kind = ACTION_POINT, .x = 0.2f, .y = 0.6f, .dx = 0.1f, .dy = 0.3f};
    struct touch_map map;

    ck_assert(touch_map_parse(drags[_i].calibration, &map));
    map = touch_map_with_rotation(map, rotation);
    drag = touch_map_apply(&map, drag);
    ck_assert(fabsf(drag.x - drags[_i].x) < 1e-5f);
    ck_assert(fabsf(drag.y - drags[_i].y) < 1e-5f);
    ck_assert(fabsf(drag.dx - drags[_i].dx) < 1e-5f);
    ck_assert(fabsf(drag.dy - drags[_i].dy) < 1e-5f);
    ck_assert_int_eq(drag.is_upright, drags[_i].is_upright);
}
END_TEST

static const char *const bad_matrices[] = {
    "", "0 -1 1 1 0", "0 -1 1 1 0 0 0", "0,-1,1,1,0,0", "nan 0 0 0 1 0", "1e30 0 0 0 1 0",
};

START_TEST(a_bad_matrix_changes_nothing)
{
    struct touch_map map = TOUCH_MAP_IDENTITY, identity = TOUCH_MAP_IDENTITY;

    ck_assert(!touch_map_parse(bad_matrices[_i], &map));
    ck_assert_mem_eq(map.matrix, identity.matrix, sizeof map.matrix);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, a_touch_is_turned_once, drags);
    ADD_TABLE_TEST(tests, a_bad_matrix_changes_nothing, bad_matrices);
}
