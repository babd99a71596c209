#include "fire/fluid/interact.h"

#include <math.h>
#include <string.h>

enum { MATCH_RADIUS = 7, STIR_RADIUS = 20 };

/* 1 at the middle, falling to 0 at `radius`. */
static float falloff(float dx, float dy, float radius)
{
    return clamp_float(1 - (dx * dx + dy * dy) / (radius * radius), 0, 1);
}

static void raise_to(int16_t *gas, float floor)
{
    *gas = (int16_t)max_int(*gas, to_q13(floor));
}

/* A match brings a little fuel of its own, so it burns even in empty air. */
static void light(struct fluid *fluid, int match_x, int match_y)
{
    int left = max_int(match_x - MATCH_RADIUS, 0),
        right = min_int(match_x + MATCH_RADIUS, FRAME_WIDTH - 1);
    int top = max_int(match_y - MATCH_RADIUS, 0),
        bottom = min_int(match_y + MATCH_RADIUS, FRAME_HEIGHT - 1);

    fluid->lit = true;
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            float flame = falloff(x - match_x, y - match_y, MATCH_RADIUS);

            raise_to(&fluid->gas.rows[y].of[HEAT][GAS_MARGIN + x], 1.2f * flame);
            raise_to(&fluid->gas.rows[y].of[FUEL][GAS_MARGIN + x], 1.6f * flame);
            fluid->gas.tiles[y / CELL] |= tile_bit(x / TILE_WIDTH);
            fluid->bed.caught[cell(x / CELL, y / CELL)] = 1;
        }
    }
}

static void stir(struct air *air, struct fire_touch touch)
{
    float u = air_limited(touch.dx), v = air_limited(touch.dy);

    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            float grip = falloff(x * CELL - touch.x, y * CELL - touch.y, STIR_RADIUS);
            int i = cell(x, y);

            air->u[i] = air_limited(air->u[i] + grip * u);
            air->v[i] = air_limited(air->v[i] + grip * v);
        }
    }
}

void fluid_hold_match(struct fluid *fluid)
{
    const struct bed_recipe *recipe = &fluid->recipe->bed;
    int best_x = (int)recipe->match_x, best_y = (int)recipe->match_y;
    float best = 0;

    for (int y = 0; y < FRAME_HEIGHT; y += 2) {
        for (int x = 0; x < FRAME_WIDTH; x += 2) {
            float dx = x - recipe->match_x, dy = y - recipe->match_y;
            float fuel = layer_get(&fluid->vents, x, y) + layer_get(&fluid->lettering.shape, x, y);
            float promise = fuel / (400 + dx * dx + dy * dy);

            if (promise > best) {
                best = promise;
                best_x = x;
                best_y = y;
            }
        }
    }
    light(fluid, best_x, best_y);
    fluid->match_struck = false;
}

void fluid_ignite(void *fire)
{
    struct fluid *fluid = fire;

    if (fluid->lit)
        fluid->flare = 1;
    fluid->match_struck = true;
}

void fluid_extinguish(void *fire)
{
    struct fluid *fluid = fire;

    fluid->lit = fluid->match_struck = false;
    fluid->flare = 0;
    memset(fluid->bed.caught, 0, sizeof fluid->bed.caught);
}

void fluid_touch(void *fire, struct fire_touch touch)
{
    struct fluid *fluid = fire;

    light(fluid, (int)clamp_float(touch.x, 0, FRAME_WIDTH - 1),
          (int)clamp_float(touch.y, 0, FRAME_HEIGHT - 1));
    stir(&fluid->air, touch);
}
