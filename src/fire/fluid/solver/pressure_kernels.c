/*
 * The projection: solve laplacian(pressure) = divergence, then take the pressure's gradient from
 * the velocity. Jacobi sweeps only remove errors a few cells wide, so each multigrid cycle hands
 * what is left to a grid half as fine. The last step's pressure is the first guess.
 */
#include "fire/fluid/solver/air.h"

#include <string.h>

enum { COARSEST_SWEEP_PAIRS = 14 };

struct size {
    int columns, rows;
};

/* The pressure is zero on an open edge, which lies halfway to the cell beyond. */
INLINE void open_edges(float *pressure, struct size size)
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

INLINE float neighbours(const float *field, int i)
{
    return field[i - 1] + field[i + 1] + field[i - STRIDE] + field[i + STRIDE];
}

/* Goes `stride` of the way to the value that would satisfy each cell on its own. */
INLINE void jacobi_sweep(float *restrict to, const float *restrict from,
                         const float *restrict divergence, struct size size, float stride)
{
    for (int y = 0; y < size.rows; y++)
        for (int x = 0, i = cell(0, y); x < size.columns; x++, i++)
            to[i] = (1 - stride) * from[i] + stride / 4 * (neighbours(from, i) - divergence[i]);
    open_edges(to, size);
}

/* A short stride and a long one (Chebyshev's) damp ripples better than two equal ones. */
INLINE void sweep_twice(struct pressure_level *level, float *scratch, struct size size)
{
    jacobi_sweep(scratch, level->pressure, level->divergence, size, 0.56f);
    jacobi_sweep(level->pressure, scratch, level->divergence, size, 1.39f);
}

INLINE void restrict_residual(const struct pressure_level *restrict fine,
                              struct pressure_level *restrict coarse, struct size size)
{
    for (int y = 0; y < size.rows / 2; y++) {
        float residual[COLUMNS];

        for (int x = 0; x < size.columns; x++) {
            const float *p = fine->pressure;
            int upper = cell(x, 2 * y), lower = upper + STRIDE;

            residual[x] = fine->divergence[upper] - (neighbours(p, upper) - 4 * p[upper]) +
                          (fine->divergence[lower] - (neighbours(p, lower) - 4 * p[lower]));
        }
        for (int x = 0; x < size.columns / 2; x++)
            coarse->divergence[cell(x, y)] = residual[2 * x] + residual[2 * x + 1];
    }
    for (int y = -1; y <= size.rows / 2; y++)
        memset(&coarse->pressure[cell(-1, y)], 0, (size.columns / 2 + 2) * sizeof(float));
}

INLINE void prolong_correction(struct pressure_level *restrict fine,
                               const struct pressure_level *restrict coarse, struct size size)
{
    for (int y = 0; y < size.rows; y++) {
        const float *near = &coarse->pressure[cell(-1, y / 2)];
        const float *far = y % 2 ? near + STRIDE : near - STRIDE;
        float *row = &fine->pressure[cell(0, y)];
        float between[COLUMNS / 2 + 4] = {0};

        for (int x = 0; x < size.columns / 2 + 4; x++)
            between[x] = lerp(near[x], far[x], 0.25f);
        for (int x = 0; x < size.columns / 2; x++) {
            row[2 * x] += lerp(between[x + 1], between[x], 0.25f);
            row[2 * x + 1] += lerp(between[x + 1], between[x + 2], 0.25f);
        }
    }
    open_edges(fine->pressure, size);
}

INLINE struct size size_of(int level)
{
    return (struct size){COLUMNS >> level, ROWS >> level};
}

INLINE void descend(struct air *air, int level)
{
    sweep_twice(&air->levels[level], air->scratch[0], size_of(level));
    restrict_residual(&air->levels[level], &air->levels[level + 1], size_of(level));
}

INLINE void ascend(struct air *air, int level)
{
    prolong_correction(&air->levels[level], &air->levels[level + 1], size_of(level));
    sweep_twice(&air->levels[level], air->scratch[0], size_of(level));
}

/* Spelled out, so that the compiler knows the length of every loop. */
static void cycle(struct air *air)
{
    descend(air, 0);
    descend(air, 1);
    descend(air, 2);
    for (int pair = 0; pair < COARSEST_SWEEP_PAIRS; pair++)
        sweep_twice(&air->levels[3], air->scratch[0], size_of(3));
    ascend(air, 2);
    ascend(air, 1);
    ascend(air, 0);
}

static void project(struct air *restrict air, const float *restrict swelling, float expansion,
                    int cycles)
{
    struct pressure_level *finest = &air->levels[0];

    for (int i = cell(0, 0); i < cell(0, ROWS); i++)
        finest->divergence[i] = air->u[i + 1] - air->u[i] + (air->v[i + STRIDE] - air->v[i]) -
                                CELL * expansion * swelling[i];
    for (int done = 0; done < cycles; done++)
        cycle(air);
    for (int i = cell(0, -1); i < cell(0, ROWS + 1); i++)
        finest->pressure[i] = flush_denormal(finest->pressure[i]);
    for (int i = cell(0, 0); i < cell(0, ROWS + 1); i++) {
        air->u[i] -= finest->pressure[i] - finest->pressure[i - 1];
        air->v[i] -= finest->pressure[i] - finest->pressure[i - STRIDE];
    }
}

const struct pressure_kernels SIMD_EXPORT(pressure_kernels) = {project};
