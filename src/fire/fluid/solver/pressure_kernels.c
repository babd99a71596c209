/*
 * The projection: solve the Poisson equation laplacian(pressure) = divergence, then subtract the
 * pressure's gradient from the velocity.
 *
 * Jacobi sweeps only remove errors that are a few cells wide. So each multigrid V-cycle restricts
 * the residual to a grid half as fine, solves there, and prolongs the correction back. The last
 * step's pressure is the first guess, which makes one cycle a step enough.
 */
#include "fire/fluid/solver/air.h"

#include <string.h>

enum { COARSEST_SWEEP_PAIRS = 12 };

struct extent {
    int columns, rows;
};

/* The pressure is zero on an open edge, which lies halfway to the cell beyond. */
static void set_open_edges(float *pressure, struct extent size)
{
    for (int y = 0; y < size.rows; y++) {
        pressure[cell(-1, y)] = -pressure[cell(0, y)];
        pressure[cell(size.columns, y)] = -pressure[cell(size.columns - 1, y)];
    }
    for (int x = -1; x <= size.columns; x++) {
        pressure[cell(x, -1)] = -pressure[cell(x, 0)];
        pressure[cell(x, size.rows)] = -pressure[cell(x, size.rows - 1)];
    }
}

INLINE float sum_of_neighbours(const float *field, int i)
{
    return field[i - 1] + field[i + 1] + field[i - STRIDE] + field[i + STRIDE];
}

/* What a weighted sweep writes past the last column is overwritten or never read. */
static void jacobi_sweep(float *restrict to, const float *restrict from,
                         const float *restrict divergence, struct extent size, float weight)
{
    const int whole_vectors = (size.columns + 3) & ~3;

    for (int y = 0; y < size.rows; y++)
        for (int x = 0, i = cell(0, y); x < whole_vectors; x++, i++)
            to[i] =
                (1 - weight) * from[i] + weight / 4 * (sum_of_neighbours(from, i) - divergence[i]);
    set_open_edges(to, size);
}

/* Chebyshev's pair of weights damps ripples better than two equal weights do. */
static void smooth(struct pressure_level *level, float *scratch, struct extent size)
{
    jacobi_sweep(scratch, level->pressure, level->divergence, size, 0.56f);
    jacobi_sweep(level->pressure, scratch, level->divergence, size, 1.39f);
}

static void restrict_residual(const struct pressure_level *restrict fine,
                              struct pressure_level *restrict coarse, struct extent size)
{
    const float *p = fine->pressure;
    float residual[COLUMNS_MAX] = {0};

    for (int y = 0; y < size.rows / 2; y++) {
        for (int x = 0; x < size.columns; x++) {
            int upper = cell(x, 2 * y), lower = upper + STRIDE;

            residual[x] = fine->divergence[upper] - (sum_of_neighbours(p, upper) - 4 * p[upper]) +
                          (fine->divergence[lower] - (sum_of_neighbours(p, lower) - 4 * p[lower]));
        }
        for (int x = 0; x < size.columns / 2; x++)
            coarse->divergence[cell(x, y)] = residual[2 * x] + residual[2 * x + 1];
    }
    memset(&coarse->pressure[cell(-MARGIN, -1)], 0, (size.rows / 2 + 2) * STRIDE * sizeof(float));
}

static void prolong_correction(struct pressure_level *restrict fine,
                               const struct pressure_level *restrict coarse, struct extent size)
{
    for (int y = 0; y < size.rows; y++) {
        const float *near = &coarse->pressure[cell(-1, y / 2)];
        const float *far = y % 2 ? near + STRIDE : near - STRIDE;
        float *row = &fine->pressure[cell(0, y)];
        float between[COLUMNS_MAX / 2 + 4];

        for (size_t x = 0; x < COUNT(between); x++)
            between[x] = lerp(near[x], far[x], 0.25f);
        for (int x = 0; x < size.columns / 2; x++) {
            row[2 * x] += lerp(between[x + 1], between[x], 0.25f);
            row[2 * x + 1] += lerp(between[x + 1], between[x + 2], 0.25f);
        }
    }
    set_open_edges(fine->pressure, size);
}

static struct extent extent_of(const struct grid *grid, int level)
{
    return (struct extent){grid->columns >> level, grid->air_rows >> level};
}

static void v_cycle(const struct grid *grid, struct air *air)
{
    const int coarsest = PRESSURE_LEVELS - 1;
    struct pressure_level *levels = air->levels;

    for (int level = 0; level < coarsest; level++) {
        smooth(&levels[level], air->scratch[0], extent_of(grid, level));
        restrict_residual(&levels[level], &levels[level + 1], extent_of(grid, level));
    }
    for (int pair = 0; pair < COARSEST_SWEEP_PAIRS; pair++)
        smooth(&levels[coarsest], air->scratch[0], extent_of(grid, coarsest));
    for (int level = coarsest - 1; level >= 0; level--) {
        prolong_correction(&levels[level], &levels[level + 1], extent_of(grid, level));
        smooth(&levels[level], air->scratch[0], extent_of(grid, level));
    }
}

static void project(const struct grid *grid, struct air *restrict air,
                    const float *restrict expansion, int cycles)
{
    const int below = cell(0, grid->air_rows);
    struct pressure_level *finest = &air->levels[0];

    for (int i = cell(0, 0); i < below; i++)
        finest->divergence[i] =
            air->u[i + 1] - air->u[i] + (air->v[i + STRIDE] - air->v[i]) - CELL * expansion[i];
    for (int done = 0; done < cycles; done++)
        v_cycle(grid, air);
    for (int i = cell(0, -1); i < below + STRIDE; i++)
        finest->pressure[i] = flush_denormal(finest->pressure[i]);
    for (int i = cell(0, 0); i < below + STRIDE; i++) {
        air->u[i] -= finest->pressure[i] - finest->pressure[i - 1];
        air->v[i] -= finest->pressure[i] - finest->pressure[i - STRIDE];
    }
}

const struct pressure_kernels SIMD_EXPORT(pressure_kernels) = {project};
