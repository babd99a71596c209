#include "fire/fluid/lettering.h"

#include <string.h>

enum { RIM = 2 };

static int cover_at(const struct stencil *stencil, int x, int y)
{
    return x >= 0 && x < FRAME_WIDTH && y >= 0 && y < FRAME_HEIGHT ? stencil->cover[y][x] : 0;
}

static void trace(struct lettering *lettering, const struct stencil *stencil, int x, int y)
{
    int cover = cover_at(stencil, x, y);
    int beside = max_int(cover_at(stencil, x - RIM, y), cover_at(stencil, x + RIM, y));
    int above = cover_at(stencil, x, y - RIM);

    layer_set(&lettering->shape, x, y, cover / 255.0f);
    layer_set(&lettering->rim, x, y, max_int(cover, max_int(beside, above)) / 255.0f);
    layer_set(&lettering->vents, x, y, 0.6f * cover / 255.0f);
}

bool lettering_follow(struct lettering *lettering, const struct stencil *stencil)
{
    if (stencil ? lettering->present && lettering->revision == stencil->revision
                : !lettering->present)
        return false;
    memset(lettering, 0, sizeof *lettering);
    if (!stencil)
        return true;

    struct rect area = stencil->bounds;

    lettering->present = true;
    lettering->revision = stencil->revision;
    for (int y = max_int(area.y, 0); y < min_int(area.y + area.height + RIM, FRAME_HEIGHT); y++)
        for (int x = max_int(area.x - RIM, 0); x < min_int(area.x + area.width + RIM, FRAME_WIDTH);
             x++)
            trace(lettering, stencil, x, y);
    return true;
}
