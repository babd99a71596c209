#include "fire/fluid/scenery.h"

static bool in_frame(int x, int y)
{
    return x >= 0 && x < FRAME_WIDTH && y >= 0 && y < FRAME_HEIGHT;
}

static void blend(struct layer *layer, int x, int y, float value, float cover)
{
    layer_set(layer, x, y, mix(layer_get(layer, x, y), value > 0 ? value : 0, cover));
}

void scenery_paint(struct scenery *scenery, int x, int y, struct surface surface, float cover)
{
    if (!in_frame(x, y))
        return;
    blend(&scenery->warm, x, y, surface.warm, cover);
    blend(&scenery->pale, x, y, surface.pale, cover);
    blend(&scenery->coal, x, y, surface.coal, cover);
    blend(&scenery->hide, x, y, surface.hide, cover);
}

void scenery_shade(struct scenery *scenery, int x, int y, float light)
{
    if (!in_frame(x, y))
        return;
    blend(&scenery->warm, x, y, 0, 1 - light);
    blend(&scenery->pale, x, y, 0, 1 - light);
}
