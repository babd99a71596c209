#include "fire/fluid/render/spark_streaks.h"

#include <math.h>

#include "fire/fluid/render/palette_layout.h"

static const float SHUTTER = 1.3f; /* steps of its path that show as a streak */

static void brighten(struct frame *frame, int x, int y, float level)
{
    if (x < 0 || x >= FRAME_WIDTH || y < 0 || y >= FRAME_HEIGHT)
        return;

    uint8_t *pixel = &frame->pixels[y][x];

    if (level > shade_level(*pixel))
        *pixel = (uint8_t)(level * (FLAME_SHADES - 1));
}

void sparks_draw(const struct sparks *sparks, struct frame *frame)
{
    for (const struct spark *spark = sparks->all; spark < sparks->all + SPARKS_MAX; spark++) {
        if (spark->heat <= 0)
            continue;

        float level = spark_brightness(spark);
        int length = 1 + (int)(SHUTTER * (fabsf(spark->u) + fabsf(spark->v)));

        for (int i = 0; i < length; i++) {
            float ago = (float)i / length;

            brighten(frame, (int)(spark->x - SHUTTER * ago * spark->u),
                     (int)(spark->y - SHUTTER * ago * spark->v), level * (1 - 0.7f * ago));
        }
    }
}
