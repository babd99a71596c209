#include "stam.h"

#include <string.h>

enum { W = VGA_WIDTH, H = VGA_HEIGHT, SWEEPS = 20 };

/* Denormals would make a baseline unfairly slow. */
static float flush_denormal(float value)
{
    return value > 1e-6f ? value : 0;
}

void stam_burn(struct stam *stam)
{
    for (int y = H - 14; y < H - 4; y++) {
        for (int x = 40; x < W - 40; x++) {
            if (x % 50 < 30)
                stam->fuel[y][x] = stam->heat[y][x] = 1;
        }
    }
    for (int y = 1; y <= H; y++) {
        for (int x = 1; x <= W; x++) {
            float oxygen = stam->oxygen[y][x], fuel = stam->fuel[y][x], heat = stam->heat[y][x];
            float rate = clamp_float(2.8f * (oxygen * fuel * heat - 0.01f), 0, 0.14f);

            heat += 2 * rate;
            stam->oxygen[y][x] = flush_denormal(oxygen - rate + 0.03f * (1 - oxygen));
            stam->fuel[y][x] = flush_denormal(fuel - rate);
            stam->heat[y][x] = flush_denormal(0.97f * heat - 0.02f * heat * heat * heat * heat);
            stam->u[y][x] *= 0.97f;
            stam->v[y][x] = 0.97f * (stam->v[y][x] - 0.2f * heat);
        }
    }
}

static void advect(stam_field to, stam_field from, stam_field u, stam_field v)
{
    for (int y = 1; y <= H; y++) {
        for (int x = 1; x <= W; x++) {
            float back_x = clamp_float(x - u[y][x], 0.5f, W + 0.5f);
            float back_y = clamp_float(y - v[y][x], 0.5f, H + 0.5f);
            int left = (int)back_x, top = (int)back_y;
            float across = back_x - left, down = back_y - top;

            to[y][x] =
                (1 - down) * ((1 - across) * from[top][left] + across * from[top][left + 1]) +
                down * ((1 - across) * from[top + 1][left] + across * from[top + 1][left + 1]);
        }
    }
}

void stam_advect_velocity(struct stam *stam)
{
    memcpy(stam->old_u, stam->u, sizeof stam->u);
    memcpy(stam->old_v, stam->v, sizeof stam->v);
    advect(stam->u, stam->old_u, stam->old_u, stam->old_v);
    advect(stam->v, stam->old_v, stam->old_u, stam->old_v);
}

static void advect_in_place(struct stam *stam, stam_field field)
{
    memcpy(stam->scratch, field, sizeof stam->scratch);
    advect(field, stam->scratch, stam->u, stam->v);
}

void stam_advect_gas(struct stam *stam)
{
    advect_in_place(stam, stam->heat);
    advect_in_place(stam, stam->fuel);
    advect_in_place(stam, stam->oxygen);
}

static void project(struct stam *stam, stam_field pressure, stam_field divergence)
{
    memset(pressure, 0, sizeof(stam_field));
    for (int y = 1; y <= H; y++)
        for (int x = 1; x <= W; x++)
            divergence[y][x] = 0.5f * (stam->u[y][x + 1] - stam->u[y][x - 1] + stam->v[y + 1][x] -
                                       stam->v[y - 1][x]);

    /* The value just written is added last, which shortens the dependency chain. */
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (int y = 1; y <= H; y++)
            for (int x = 1; x <= W; x++)
                pressure[y][x] =
                    0.25f * (pressure[y - 1][x] + pressure[y + 1][x] + pressure[y][x + 1] -
                             divergence[y][x] + pressure[y][x - 1]);

    for (int y = 1; y <= H; y++) {
        for (int x = 1; x <= W; x++) {
            stam->u[y][x] -= 0.5f * (pressure[y][x + 1] - pressure[y][x - 1]);
            stam->v[y][x] -= 0.5f * (pressure[y + 1][x] - pressure[y - 1][x]);
        }
    }
}

void stam_textbook_step(void *state)
{
    struct stam *stam = state;

    stam_burn(stam);
    project(stam, stam->old_u, stam->old_v);
    stam_advect_velocity(stam);
    project(stam, stam->old_u, stam->old_v);
    stam_advect_gas(stam);
}
