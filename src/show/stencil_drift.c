#include "show/stencil_drift.h"

#include <math.h>
#include <string.h>

#include "vga/geometry.h"

/* Few steps, because a fire lays its fuel anew whenever the cover changes. */
enum { FADE_STEPS = 12 };

static const float FADE_SECONDS = 0.8f; /* over before a clock with seconds ticks again */

/* In the golden ratio, the path never closes. */
static const double SWAY_SECONDS = 150, BOB_SECONDS = 150 * 1.6180339887;

static uint8_t blended(const struct stencil_drift *drift, int x, int y)
{
    int share = drift->pose.old_share;

    return (uint8_t)((drift->old.coverage[y][x] * share +
                      drift->new.coverage[y][x] * (FADE_STEPS - share)) /
                     FADE_STEPS);
}

static struct rect blended_bounds(const struct stencil_drift *drift)
{
    if (!drift->pose.old_share)
        return drift->new.bounds;
    return rect_union(drift->old.bounds, drift->new.bounds);
}

void stencil_drift_set(struct stencil_drift *drift, const struct stencil *shapes)
{
    if (drift->has_shapes) {
        /* What fades out is what was last shown, even in the middle of another fade. */
        struct rect area = blended_bounds(drift);

        for (int y = 0; y < FRAME_HEIGHT; y++)
            for (int x = 0; x < FRAME_WIDTH; x++)
                drift->old.coverage[y][x] = blended(drift, x, y);
        drift->old.bounds = area;
        drift->fade_left = FADE_SECONDS;
        drift->pose.old_share = FADE_STEPS;
    }
    drift->new = *shapes;
    drift->has_shapes = true;
    drift->is_posed = false;
}

/* Back and forth at an even pace, from the middle: a sine would linger at the ends. */
static int swing(double age, double period, int reach)
{
    double rise = fabs(fmod(age / period + 0.75, 1) * 4 - 2) - 1;

    return (int)lround(rise * reach);
}

static void draw_pose(struct stencil_drift *drift)
{
    struct stencil *burning = &drift->burning;
    struct drift_pose pose = drift->pose;
    struct rect area = blended_bounds(drift);
    int left = max_int(area.x + pose.x, 0), top = max_int(area.y + pose.y, 0);
    int right = min_int(area.x + area.width + pose.x, FRAME_WIDTH);
    int bottom = min_int(area.y + area.height + pose.y, FRAME_HEIGHT);

    memset(burning->coverage, 0, sizeof burning->coverage);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            burning->coverage[y][x] = blended(drift, x - pose.x, y - pose.y);
    burning->bounds = right > left && bottom > top
                          ? (struct rect){left, top, right - left, bottom - top}
                          : (struct rect){0};
    burning->revision++;
}

const struct stencil *stencil_drift_advance(struct stencil_drift *drift, float seconds)
{
    if (!drift->has_shapes)
        return NULL;

    drift->age += (double)seconds;
    drift->fade_left = fmaxf(drift->fade_left - seconds, 0);

    struct drift_pose pose = {
        .x = swing(drift->age, SWAY_SECONDS, DRIFT_X_MAX),
        .y = swing(drift->age, BOB_SECONDS, DRIFT_Y_MAX),
        .old_share = (int)ceilf(drift->fade_left / FADE_SECONDS * FADE_STEPS),
    };
    if (!drift->is_posed || memcmp(&pose, &drift->pose, sizeof pose) != 0) {
        drift->pose = pose;
        drift->is_posed = true;
        draw_pose(drift);
    }
    return &drift->burning;
}
