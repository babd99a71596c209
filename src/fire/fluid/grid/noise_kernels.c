/* Whole fields and rows of noise. Each axis is smoothed on its own, so no knot is hashed twice. */
#include "fire/fluid/grid/noise.h"

#include <math.h>

/* Where a point lies among the knots of a quadratic B-spline. */
struct spline {
    uint32_t knot;
    float weights[3];
};

static inline struct spline spline_at(uint32_t knot, float past)
{
    float before = 0.5f * (1 - past) * (1 - past), after = 0.5f * past * past;

    return (struct spline){knot, {before, 1 - before - after, after}};
}

/* Two patterns, mixed so that the contrast stays the same while one gives way to the next. */
struct blend {
    uint32_t seeds[2];
    float weights[2];
};

static struct blend blend_at(uint32_t seed, double age, float strength)
{
    uint32_t pattern = (uint32_t)(int64_t)age;
    float part = (float)(age - floor(age));
    float scale = strength / sqrtf(part * part + (1 - part) * (1 - part));

    return (struct blend){{seed + pattern * 0x632be5ab, seed + (pattern + 1) * 0x632be5ab},
                          {scale * (1 - part), scale * part}};
}

static void smooth_knot_row(float *restrict row, const struct spline *across, struct blend blend,
                            uint32_t knot_row)
{
    float knots[CORNERS + 4];
    uint32_t count = (across[CORNERS - 1].knot + 6) & ~3U;

    for (uint32_t i = 0; i < count; i++)
        knots[i] = blend.weights[0] * noise_hash(blend.seeds[0], i, knot_row) +
                   blend.weights[1] * noise_hash(blend.seeds[1], i, knot_row);
    for (int i = 0; i < CORNERS; i++) {
        const float *near = &knots[across[i].knot], *weights = across[i].weights;

        row[i] = weights[0] * near[0] + weights[1] * near[1] + weights[2] * near[2];
    }
}

static void add_octave(float *restrict field, const struct noise_octave *cloud, uint32_t seed,
                       double time, int first, int last)
{
    struct blend blend = blend_at(seed, time * (double)cloud->churn, cloud->strength);
    struct spline across[CORNERS];
    float rows[4][CORNERS]; /* the latest knot rows, by their number modulo 4 */
    uint32_t next_row = 0;

    for (int i = 0; i < CORNERS; i++) {
        float place = (float)i * CELL / cloud->width;
        int knot = (int)place;

        across[i] = spline_at(knot, place - knot);
    }
    for (int y = first; y <= last; y++) {
        double place = ((y + MARGIN) * CELL + time * (double)cloud->rise) / (double)cloud->height;
        int64_t knot = (int64_t)place;
        struct spline down = spline_at((uint32_t)knot, (float)(place - (double)knot));

        if (y == first)
            next_row = down.knot;
        for (; next_row - down.knot < 3; next_row++)
            smooth_knot_row(rows[next_row % 4], across, blend, next_row);
        for (int i = 0; i < CORNERS; i++)
            field[cell(i - 1, y)] += down.weights[0] * rows[down.knot % 4][i] +
                                     down.weights[1] * rows[(down.knot + 1) % 4][i] +
                                     down.weights[2] * rows[(down.knot + 2) % 4][i];
    }
}

static void add_ripple(int16_t *restrict row, int width, float strength, uint32_t seed, double time)
{
    uint32_t moment = (uint32_t)(int64_t)time;
    float later = smoothstep(0, 1, (float)(time - floor(time)));
    float knots[FRAME_WIDTH / 2 + 2] = {0};

    for (int i = 0; i < FRAME_WIDTH / width + 2; i++)
        knots[i] = Q13_ONE * strength *
                   lerp(noise_hash(seed, i, moment), noise_hash(seed, i, moment + 1), later);
    for (int offset = 0; offset < width; offset++) {
        float part = smoothstep(0, width, offset);

        for (int i = 0, x = offset; x < FRAME_WIDTH; i++, x += width)
            row[x] = (int16_t)(row[x] + (int)lerp(knots[i], knots[i + 1], part));
    }
}

const struct noise_kernels SIMD_EXPORT(noise_kernels) = {add_octave, add_ripple};
