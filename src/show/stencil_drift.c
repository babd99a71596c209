#include "show/stencil_drift.h"

#include <math.h>
#include <string.h>

#include "vga/geometry.h"

/* The cross-fade has few levels, because a fire rebuilds its fuel whenever the stencil changes. */
enum { FADE_LEVELS = 12 };

/* A cross-fade must end before a clock that shows seconds changes again. */
static const float FADE_SECONDS = 0.8f;

/* In seconds. The periods are in the golden ratio, so the path never repeats. */
static const double X_PERIOD = 150;
static const double Y_PERIOD = 150 * 1.6180339887;

static uint8_t blended_coverage(const struct stencil_drift *drift, int x, int y)
{
    int weight = drift->pose.old_weight;

    return (uint8_t)((drift->old.coverage[y][x] * weight +
                      drift->new.coverage[y][x] * (FADE_LEVELS - weight)) /
                     FADE_LEVELS);
}

static struct rect blended_bounds(const struct stencil_drift *drift)
{
    if (!drift->pose.old_weight)
        return drift->new.bounds;
    return rect_union(drift->old.bounds, drift->new.bounds);
}

void stencil_drift_set(struct stencil_drift *drift, const struct stencil *stencil)
{
    if (drift->has_stencil) {
        /* What fades out is what was last shown, even in the middle of another fade. */
        struct rect area = blended_bounds(drift);

        for (int y = 0; y < stencil->height; y++)
            for (int x = 0; x < stencil->width; x++)
                drift->old.coverage[y][x] = blended_coverage(drift, x, y);
        drift->old.bounds = area;
        drift->fade_left = FADE_SECONDS;
        drift->pose.old_weight = FADE_LEVELS;
    }
    drift->new = *stencil;
    drift->has_stencil = true;
    drift->output_is_current = false;
}

void stencil_drift_clear(struct stencil_drift *drift)
{
    drift->has_stencil = false;
    drift->fade_left = 0;
    drift->pose.old_weight = 0;
}

/* Starts at 0 and moves at a constant speed. A sine would linger at the two ends. */
static int triangle_wave(double age, double period, int amplitude)
{
    double wave = fabs(fmod(age / period + 0.75, 1) * 4 - 2) - 1;

    return (int)lround(wave * amplitude);
}

static void draw_output(struct stencil_drift *drift)
{
    struct stencil *output = &drift->output;
    struct drift_pose pose = drift->pose;
    struct rect area = blended_bounds(drift);
    int left = max_int(area.x + pose.x, 0), top = max_int(area.y + pose.y, 0);
    int right = min_int(area.x + area.width + pose.x, drift->new.width);
    int bottom = min_int(area.y + area.height + pose.y, drift->new.height);

    memset(output->coverage, 0, sizeof output->coverage);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            output->coverage[y][x] = blended_coverage(drift, x - pose.x, y - pose.y);
    output->bounds = right > left && bottom > top
                         ? (struct rect){left, top, right - left, bottom - top}
                         : (struct rect){0};
    output->width = drift->new.width;
    output->height = drift->new.height;
    output->revision++;
}

const struct stencil *stencil_drift_advance(struct stencil_drift *drift, float seconds)
{
    if (!drift->has_stencil)
        return NULL;

    drift->age += (double)seconds;
    drift->fade_left = fmaxf(drift->fade_left - seconds, 0);

    struct drift_pose pose = {
        .x = triangle_wave(drift->age, X_PERIOD, DRIFT_X_MAX),
        .y = triangle_wave(drift->age, Y_PERIOD, DRIFT_Y_MAX),
        .old_weight = (int)ceilf(drift->fade_left / FADE_SECONDS * FADE_LEVELS),
    };
    if (!drift->output_is_current || memcmp(&pose, &drift->pose, sizeof pose) != 0) {
        drift->pose = pose;
        drift->output_is_current = true;
        draw_output(drift);
    }
    return &drift->output;
}
