#include "fire/blaze/blaze_sparks.h"

#include <math.h>

#include "base/maths.h"

static const float DRAG = 0.06f;   /* A spark loses this share of its airspeed in a step. */
static const float WANDER = 0.35f; /* A random push adds at most this many pixels a step. */
static const float COOLING_PER_STEP = 0.017f;
static const float SHUTTER_STEPS = 2; /* A streak shows this many steps of a spark's path. */

static float random_signed(struct blaze_sparks *sparks)
{
    return 2 * random_unit(&sparks->random) - 1;
}

void blaze_sparks_throw(struct blaze_sparks *sparks, float x, float y, int count)
{
    for (int i = 0; i < BLAZE_SPARKS_MAX && count > 0; i++) {
        struct blaze_spark *spark = &sparks->all[i];

        if (spark->heat > 0)
            continue;
        *spark = (struct blaze_spark){.x = x, .y = y};
        spark->dx = 2 * random_signed(sparks);
        spark->dy = -2.5f + 1.5f * random_signed(sparks);
        spark->heat = 0.75f + 0.25f * random_signed(sparks);
        count--;
    }
}

void blaze_sparks_step(struct blaze_sparks *sparks, float speed, float wind, float size)
{
    float updraught = 0.8f + 3.2f * size; /* The air rises this many pixels a step. */
    float wander = WANDER * sqrtf(speed); /* A random walk spreads with the root of time. */

    for (struct blaze_spark *spark = sparks->all; spark < sparks->all + BLAZE_SPARKS_MAX; spark++) {
        if (spark->heat <= 0)
            continue;
        spark->dx = lerp(spark->dx, wind, DRAG * speed) + wander * random_signed(sparks);
        spark->dy = lerp(spark->dy, -updraught, DRAG * speed);
        spark->x += speed * spark->dx;
        spark->y += speed * spark->dy;
        spark->heat -= speed * COOLING_PER_STEP;
    }
}

/* A spark is a streak along its path, as a camera would see it. */
static void draw_streak(const struct blaze_spark *spark, int brightest, struct frame *frame)
{
    float pace = max_float(max_float(fabsf(spark->dx), fabsf(spark->dy)), 0.5f);
    int length = (int)(SHUTTER_STEPS * pace), head = (int)(brightest * sqrtf(spark->heat));

    for (int i = 0; i < length; i++) {
        int x = (int)floorf(spark->x - i * spark->dx / pace),
            y = (int)floorf(spark->y - i * spark->dy / pace);

        if (x >= 0 && x < frame->width && y >= 0 && y < frame->height)
            frame->pixels[y][x] =
                (uint8_t)max_int(frame->pixels[y][x], head * (2 * length - i) / (2 * length));
    }
}

void blaze_sparks_draw(const struct blaze_sparks *sparks, int brightest, struct frame *frame)
{
    for (int i = 0; i < BLAZE_SPARKS_MAX; i++)
        if (sparks->all[i].heat > 0)
            draw_streak(&sparks->all[i], brightest, frame);
}
