#include "tests/unit/support/stencils.h"

#include <string.h>

#include "show/stencil_drift.h"

static struct stencil_drift drift;

static const struct rect LEFT = {60, 80, 40, 40}, RIGHT = {200, 80, 40, 40};

static void reset(void)
{
    memset(&drift, 0, sizeof drift);
}

static void set_block(struct rect block)
{
    struct stencil stencil = {.width = VGA_WIDTH, .height = VGA_HEIGHT, .bounds = block};

    for (int y = block.y; y < block.y + block.height; y++)
        memset(&stencil.coverage[y][block.x], 255, (size_t)block.width);
    stencil_drift_set(&drift, &stencil);
}

static int coverage_in(struct rect block)
{
    return drift.output.coverage[block.y + block.height / 2][block.x + block.width / 2];
}

START_TEST(the_first_stencil_appears_at_once)
{
    ck_assert_ptr_null(stencil_drift_advance(&drift, 100));
    set_block(LEFT);

    const struct stencil *output = stencil_drift_advance(&drift, 0);
    struct rect solid = covered_area(output, 255, 0, VGA_WIDTH);
    ck_assert(holds(solid, LEFT) && holds(LEFT, solid));
    expect_true_bounds(output);
}
END_TEST

START_TEST(a_new_stencil_cross_fades_with_the_old)
{
    set_block(LEFT);
    stencil_drift_advance(&drift, 1);
    set_block(RIGHT);

    int halfway_frames = 0;
    for (int frame = 0, before = 255; frame < 60; frame++, before = coverage_in(LEFT)) {
        expect_true_bounds(stencil_drift_advance(&drift, 1.0f / 60));
        ck_assert(coverage_in(LEFT) <= before && coverage_in(LEFT) > before - 32);
        ck_assert_int_ge(coverage_in(LEFT) + coverage_in(RIGHT), 254);
        halfway_frames += coverage_in(LEFT) && coverage_in(RIGHT);
    }
    ck_assert_int_gt(halfway_frames, 30);
    ck_assert_int_eq(coverage_in(RIGHT), 255);
    ck_assert_int_eq(drift.output.bounds.width, RIGHT.width);
}
END_TEST

START_TEST(a_fade_can_be_interrupted_without_a_jump)
{
    set_block(LEFT);
    set_block(RIGHT);
    struct stencil before = *stencil_drift_advance(&drift, 0.4f);

    set_block((struct rect){140, 60, 20, 20});
    const struct stencil *after = stencil_drift_advance(&drift, 0);
    ck_assert_int_gt(coverage_in(LEFT), 0);
    ck_assert(memcmp(before.coverage, after->coverage, sizeof before.coverage) == 0);
    expect_true_bounds(after);
}
END_TEST

START_TEST(the_drift_covers_its_range_a_pixel_at_a_time_and_seldom_redraws)
{
    bool visited[2 * DRIFT_Y_MAX + 1][2 * DRIFT_X_MAX + 1] = {0};
    int places = 0, moves = 0;
    struct rect before = LEFT;

    set_block(LEFT);
    unsigned first_revision = stencil_drift_advance(&drift, 0)->revision;
    for (int tick = 0; tick < 4 * 3600; tick++) {
        struct rect now = stencil_drift_advance(&drift, 0.25f)->bounds;
        int x = now.x - LEFT.x, y = now.y - LEFT.y;

        if (now.x == before.x && now.y == before.y)
            continue;
        ck_assert(abs(now.x - before.x) <= 1 && abs(now.y - before.y) <= 1);
        ck_assert(abs(x) <= DRIFT_X_MAX && abs(y) <= DRIFT_Y_MAX);
        places += !visited[y + DRIFT_Y_MAX][x + DRIFT_X_MAX];
        visited[y + DRIFT_Y_MAX][x + DRIFT_X_MAX] = true;
        moves++;
        before = now;
    }
    ck_assert_int_gt(places, (int)sizeof visited * 9 / 10);
    ck_assert_int_lt(moves, 3600 / 2);
    ck_assert_uint_eq(drift.output.revision - first_revision, moves);
}
END_TEST

START_TEST(it_still_drifts_after_a_year)
{
    set_block(LEFT);
    unsigned revision = stencil_drift_advance(&drift, 365 * 86400)->revision;

    for (int frame = 0; frame < 600; frame++)
        stencil_drift_advance(&drift, 1.0f / 60);
    ck_assert_uint_ne(drift.output.revision, revision);
}
END_TEST

START_TEST(shapes_at_the_edge_are_clipped)
{
    set_block((struct rect){0, 0, VGA_WIDTH, VGA_HEIGHT});
    for (int tick = 0; tick < 12; tick++)
        expect_true_bounds(stencil_drift_advance(&drift, 20));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, reset, NULL);
    tcase_add_test(tests, the_first_stencil_appears_at_once);
    tcase_add_test(tests, a_new_stencil_cross_fades_with_the_old);
    tcase_add_test(tests, a_fade_can_be_interrupted_without_a_jump);
    tcase_add_test(tests, the_drift_covers_its_range_a_pixel_at_a_time_and_seldom_redraws);
    tcase_add_test(tests, it_still_drifts_after_a_year);
    tcase_add_test(tests, shapes_at_the_edge_are_clipped);
}
