#include "show/stencil_drift.h"

#include <math.h>
#include <string.h>

#include "vga/geometry.h"

/* Few steps, because a fire lays its fuel anew whenever the cover changes. */
enum { FADE_STEPS = 12 };

static const float FADE_SECONDS = 0.8f; /* over before a clock with seconds ticks again */

/* In the golden ratio, the path never closes. */
static const double SWAY_SECONDS = 150, BOB_SECONDS = 150 * 1.6180339887;

static uint8_t blended(const struct marquee *marquee, int x, int y)
{
    int share = marquee->pose.old_share;

    return (uint8_t)((marquee->old.cover[y][x] * share +
                      marquee->new.cover[y][x] * (FADE_STEPS - share)) /
                     FADE_STEPS);
}

static struct rect blended_bounds(const struct marquee *marquee)
{
    if (!marquee->pose.old_share)
        return marquee->new.bounds;
    return rect_union(marquee->old.bounds, marquee->new.bounds);
}

void marquee_set(struct marquee *marquee, const struct stencil *shapes)
{
    if (marquee->has_shapes) {
        /* What fades out is what was last shown, even in the middle of another fade. */
        struct rect area = blended_bounds(marquee);

        for (int y = 0; y < FRAME_HEIGHT; y++)
            for (int x = 0; x < FRAME_WIDTH; x++)
                marquee->old.cover[y][x] = blended(marquee, x, y);
        marquee->old.bounds = area;
        marquee->fade_left = FADE_SECONDS;
        marquee->pose.old_share = FADE_STEPS;
    }
    marquee->new = *shapes;
    marquee->has_shapes = true;
    marquee->is_posed = false;
}

/* Back and forth at an even pace, from the middle: a sine would linger at the ends. */
static int swing(double age, double period, int reach)
{
    double rise = fabs(fmod(age / period + 0.75, 1) * 4 - 2) - 1;

    return (int)lround(rise * reach);
}

static void draw_pose(struct marquee *marquee)
{
    struct stencil *burning = &marquee->burning;
    struct marquee_pose pose = marquee->pose;
    struct rect area = blended_bounds(marquee);
    int left = max_int(area.x + pose.x, 0), top = max_int(area.y + pose.y, 0);
    int right = min_int(area.x + area.width + pose.x, FRAME_WIDTH);
    int bottom = min_int(area.y + area.height + pose.y, FRAME_HEIGHT);

    memset(burning->cover, 0, sizeof burning->cover);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            burning->cover[y][x] = blended(marquee, x - pose.x, y - pose.y);
    burning->bounds = right > left && bottom > top
                          ? (struct rect){left, top, right - left, bottom - top}
                          : (struct rect){0};
    burning->revision++;
}

const struct stencil *marquee_advance(struct marquee *marquee, float seconds)
{
    if (!marquee->has_shapes)
        return NULL;

    marquee->age += (double)seconds;
    marquee->fade_left = fmaxf(marquee->fade_left - seconds, 0);

    struct marquee_pose pose = {
        .x = swing(marquee->age, SWAY_SECONDS, DRIFT_X_MAX),
        .y = swing(marquee->age, BOB_SECONDS, DRIFT_Y_MAX),
        .old_share = (int)ceilf(marquee->fade_left / FADE_SECONDS * FADE_STEPS),
    };
    if (!marquee->is_posed || memcmp(&pose, &marquee->pose, sizeof pose) != 0) {
        marquee->pose = pose;
        marquee->is_posed = true;
        draw_pose(marquee);
    }
    return &marquee->burning;
}
