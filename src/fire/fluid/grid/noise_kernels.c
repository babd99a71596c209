/* A whole field of noise. Each axis is smoothed on its own, so that no knot is hashed twice. */
#include "fire/fluid/grid/noise.h"

static void smooth_knot_row(float *restrict row, const struct spline *across, int count,
                            struct crossfade fade, uint32_t knot_row)
{
    float knots[CORNERS_MAX + 4];
    uint32_t knot_count = (across[count - 1].first_knot + 6) & ~3U;

    for (uint32_t i = 0; i < knot_count; i++)
        knots[i] = fade.weights[0] * noise_hash(fade.seeds[0], i, knot_row) +
                   fade.weights[1] * noise_hash(fade.seeds[1], i, knot_row);
    for (int i = 0; i < count; i++) {
        const float *near = &knots[across[i].first_knot], *weights = across[i].weights;

        row[i] = weights[0] * near[0] + weights[1] * near[1] + weights[2] * near[2];
    }
}

static void fill_octave(const struct grid *grid, float *restrict field,
                        const struct noise_octave *octave, uint32_t seed, double time)
{
    const int count = corners_of(grid);
    struct crossfade fade = noise_crossfade(seed, time * (double)octave->churn);
    struct spline across[CORNERS_MAX] = {0};
    float rows[4][CORNERS_MAX] = {0}; /* Row n of the knots is kept at n modulo 4. */
    uint32_t next_row = 0;

    fade.weights[0] *= octave->strength;
    fade.weights[1] *= octave->strength;
    for (int i = 0; i < count; i++)
        across[i] = spline_of((float)i * CELL / octave->width);
    for (int y = -1; y <= grid->bands; y++) {
        double place = ((y + 1) * CELL + time * (double)octave->rise) / (double)octave->height;
        int64_t knot = (int64_t)place;
        struct spline down = spline_at((uint32_t)knot, (float)(place - (double)knot));

        if (y == -1)
            next_row = down.first_knot;
        for (; next_row - down.first_knot < 3; next_row++)
            smooth_knot_row(rows[next_row % 4], across, count, fade, next_row);
        for (int i = 0; i < count; i++)
            field[cell(i - 1, y)] = down.weights[0] * rows[down.first_knot % 4][i] +
                                    down.weights[1] * rows[(down.first_knot + 1) % 4][i] +
                                    down.weights[2] * rows[(down.first_knot + 2) % 4][i];
    }
}

const struct noise_kernels SIMD_EXPORT(noise_kernels) = {fill_octave};
