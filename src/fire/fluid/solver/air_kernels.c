#include "fire/fluid/solver/air.h"

#include <math.h>
#include <string.h>

static void apply_forces(struct air *restrict air, const struct air_forces *forces)
{
    const struct air_forces f = *forces;
    const float *restrict lift = f.lift, *restrict drag = f.drag;

    for (int i = cell(0, 0); i < cell(0, ROWS + 1); i++) {
        float buoyancy = f.convection * 0.5f * (lift[i - STRIDE] + lift[i]);
        float kept = 1 - f.dt * drag[i];

        air->u[i] = air_limited(kept * lerp(air->u[i], f.breeze_u, f.damping));
        air->v[i] = air_limited(kept * lerp(air->v[i] - buoyancy, f.breeze_v, f.damping));
    }
}

/* Beyond an open edge the air moves as it does at the edge. */
static void extend(float *field, int columns, int rows)
{
    for (int y = 0; y < rows; y++) {
        field[cell(-2, y)] = field[cell(-1, y)] = field[cell(0, y)];
        field[cell(columns + 1, y)] = field[cell(columns, y)] = field[cell(columns - 1, y)];
    }
    for (int beyond = 1; beyond <= 2; beyond++) {
        memcpy(&field[cell(-MARGIN, -beyond)], &field[cell(-MARGIN, 0)], STRIDE * sizeof *field);
        memcpy(&field[cell(-MARGIN, rows - 1 + beyond)], &field[cell(-MARGIN, rows - 1)],
               STRIDE * sizeof *field);
    }
}

/* positive(), in two cheap instructions. */
static inline float ramp(float value)
{
    return 0.5f * (value + fabsf(value));
}

/*
 * Semi-Lagrangian advection along the axis whose cells lie `apart`. Nothing comes from more than
 * two cells away, so the line through five fixed neighbours replaces a gather.
 */
static inline void advect_along(float *restrict to, const float *restrict from,
                                const float *restrict speed, float dt, int apart)
{
    for (int y = 0; y <= ROWS; y++) {
        for (int i = cell(0, y); i < cell(CORNERS, y); i++) {
            float travel = speed[i] * (dt / CELL), distance = fabsf(travel);
            float before = from[i - apart], after = from[i + apart];
            float far_before = from[i - 2 * apart], far_after = from[i + 2 * apart];
            float near = travel > 0 ? before : after, far = travel > 0 ? far_before : far_after;
            float second_cell = ramp(distance - 1);

            to[i] = from[i] + (distance - second_cell) * (near - from[i]) +
                    (second_cell - ramp(distance - 2)) * (far - near);
        }
    }
}

/* The mean of the four values of one component that surround each place of the other. */
static inline void average(float *restrict to, const float *restrict from, int offset)
{
    for (int i = cell(0, 0); i < cell(0, ROWS + 1); i++) {
        const float *corner = &from[i + offset];

        to[i] = 0.25f * (corner[0] + corner[1] + corner[STRIDE] + corner[STRIDE + 1]);
    }
}

static void advect(struct air *air, float dt)
{
    float *crosswind = air->scratch[0], *new_u = air->scratch[1], *new_v = air->scratch[2];

    extend(air->u, COLUMNS + 1, ROWS);
    extend(air->v, COLUMNS, ROWS + 1);
    advect_along(new_u, air->u, air->u, dt, 1);
    advect_along(new_v, air->v, air->v, dt, STRIDE);
    extend(new_u, COLUMNS + 1, ROWS);
    extend(new_v, COLUMNS, ROWS + 1);

    average(crosswind, new_v, -1);
    advect_along(air->u, new_u, crosswind, dt, STRIDE);
    average(crosswind, new_u, -STRIDE);
    advect_along(air->v, new_v, crosswind, dt, 1);
    extend(air->u, COLUMNS + 1, ROWS);
    extend(air->v, COLUMNS, ROWS + 1);
}

const struct air_kernels SIMD_EXPORT(air_kernels) = {apply_forces, advect};
