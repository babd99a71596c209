#include "fire/fluid/solver/sparks.h"

#include <math.h>

static const float GRIP = 0.12f;   /* how fast a spark takes on the speed of the air */
static const float LIVELY = 0.03f; /* the burn rate that throws sparks */

static float around_zero(struct random *random)
{
    return random_unit(random) - random_unit(random);
}

/* Tries one cell of the frame, so a larger fire throws more. */
static void throw_spark(struct spark *spark, const struct gas *gas, struct random *random)
{
    int column = random_between(random, 0, COLUMNS - 1), row = random_between(random, 0, BANDS - 1);

    if (gas->burning[cell(column, row)] < LIVELY)
        return;
    spark->x = CELL * (column + random_unit(random));
    spark->y = CELL * (row + random_unit(random));
    spark->u = 4 * around_zero(random);
    spark->v = -3 * random_unit(random);
    spark->heat = lerp(0.5f, 1, random_unit(random));
    spark->cooling = lerp(0.004f, 0.013f, random_unit(random));
    spark->tumble = random_unit(random);
    spark->spin = lerp(0.02f, 0.09f, random_unit(random));
}

/* From -1 to 1 and back, as `turns` grows by 1. */
static float wobble(float turns)
{
    return 4 * fabsf(turns - (float)(int)turns - 0.5f) - 1;
}

static void fly(struct spark *spark, const struct gas *gas, float dt)
{
    int x = (int)spark->x, edge = (int)(spark->y / CELL + 0.5f);
    float per_step = -1 / (dt * (1 << PIXEL_SHIFT));
    float u = per_step * gas->back_x.pixels[edge][x], v = per_step * gas->back_y.pixels[edge][x];

    spark->tumble += dt * spark->spin;
    spark->u = lerp(spark->u, u + 1.6f * wobble(spark->tumble / 2), dt * GRIP);
    spark->v = lerp(spark->v, v - 0.3f, dt * GRIP);
    spark->x += dt * spark->u;
    spark->y += dt * spark->v;
    spark->heat -= dt * spark->cooling;
    if (spark->heat < 0.1f || spark->x < 0 || spark->x >= FRAME_WIDTH || spark->y < 0 ||
        spark->y >= FRAME_HEIGHT)
        spark->heat = 0;
}

void sparks_step(struct sparks *sparks, const struct gas *gas, int count, float dt,
                 struct random *random)
{
    for (int i = 0; i < SPARKS_MAX; i++) {
        if (sparks->all[i].heat > 0)
            fly(&sparks->all[i], gas, dt);
        else if (i < count)
            throw_spark(&sparks->all[i], gas, random);
    }
}

float spark_brightness(const struct spark *spark)
{
    return spark->heat * (0.85f + 0.15f * wobble(spark->tumble));
}
