#include "fire/fluid/render/spark_streaks.h"

#include <math.h>

#include "fire/fluid/render/palette_layout.h"

static void brighten(const struct grid *grid, struct frame *frame, float x, float y, float level)
{
    if (x < 0 || x >= (float)grid->width || y < 0 || y >= (float)grid->height)
        return;

    uint8_t *pixel = &frame->pixels[(int)y][(int)x];

    if (level > entry_level(*pixel))
        *pixel = (uint8_t)entry_of(MATERIAL_EMBER, level);
}

void sparks_draw(const struct grid *grid, const struct sparks *sparks, float shutter,
                 struct frame *frame)
{
    for (const struct spark *spark = sparks->all; spark < sparks->all + SPARKS_MAX; spark++) {
        if (spark->heat <= 0)
            continue;

        float level = EMBER_TOP * spark_brightness(spark);
        int length = 1 + (int)(shutter * max_float(fabsf(spark->u), fabsf(spark->v)));

        for (int i = 0; i < length; i++) {
            float ago = (float)i / (float)length;

            brighten(grid, frame, spark->x - shutter * ago * spark->u,
                     spark->y - shutter * ago * spark->v, level * (1 - 0.65f * ago));
        }
    }
}
