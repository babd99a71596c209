#include "fire/fluid/scenery/scenery.h"

static void blend(struct layer *layer, int x, int y, float value, float cover)
{
    layer_set(layer, x, y,
              lerp(layer_get(layer, x, y), positive_part(value), clamp_float(cover, 0, 1)));
}

void scenery_paint(struct scenery *scenery, int x, int y, struct surface surface, float cover)
{
    blend(&scenery->warm, x, y, surface.warm, cover);
    blend(&scenery->pale, x, y, surface.pale, cover);
    blend(&scenery->coal, x, y, surface.coal, cover);
    blend(&scenery->occlusion, x, y, surface.occlusion, cover);
}

void scenery_shade(struct scenery *scenery, int x, int y, float light)
{
    blend(&scenery->warm, x, y, 0, 1 - light);
    blend(&scenery->pale, x, y, 0, 1 - light);
}
