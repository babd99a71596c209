#include "fire/fluid/scenery/stencil_fuel.h"

#include <string.h>

enum { RIM = 2, SHADOW_LENGTH = 24 };

/* Pixel x is at [RIM + x]. */
typedef int16_t padded_row[FRAME_WIDTH + 2 * RIM];

static int16_t higher(int16_t a, int16_t b)
{
    return (int16_t)max_int(a, b);
}

static tile_set tiles_in(const int16_t *row)
{
    tile_set tiles = 0;

    for (int tile = 0; tile < TILES; tile++) {
        int16_t all = 0;

        for (int x = 0; x < TILE_WIDTH; x++)
            all = (int16_t)(all | row[tile * TILE_WIDTH + x]);
        tiles |= (tile_set)(all != 0) << tile;
    }
    return tiles;
}

/* A shape has a dark rim, and casts a soft shadow down into its holes and onto the next line. */
static void trace_row(struct lettering *restrict lettering, const struct stencil *restrict stencil,
                      int y, int16_t *restrict shadow)
{
    const uint8_t *cover = stencil->coverage[y],
                  *below = stencil->coverage[min_int(y + 1, FRAME_HEIGHT - 1)];
    padded_row outline = {0}, above;

    memcpy(above, shadow, sizeof above);
    for (int x = 0; x < FRAME_WIDTH; x++) {
        lettering->shape.at[y][x] = (int16_t)(cover[x] * (Q13_ONE / 256));
        outline[RIM + x] = (int16_t)(higher(cover[x], below[x]) * (Q13_ONE / 256));
    }
    for (int i = RIM; i < RIM + FRAME_WIDTH; i++) {
        int16_t rim = higher(outline[i], higher(outline[i - 1], outline[i + 1]));
        int16_t blurred = (int16_t)((int16_t)(above[i - RIM] + above[i] + above[i + RIM]) / 3);

        shadow[i] = higher(rim, (int16_t)(blurred - Q13_ONE / 2 / SHADOW_LENGTH));
        lettering->shade.at[y][i - RIM] = shadow[i];
    }
    lettering->shape.tiles[y / CELL] |= tiles_in(lettering->shape.at[y]);
    lettering->shade.tiles[y / CELL] |= tiles_in(lettering->shade.at[y]);
}

void lettering_follow(struct lettering *lettering, const struct stencil *stencil)
{
    if (stencil ? lettering->present && lettering->revision == stencil->revision
                : !lettering->present)
        return;
    memset(lettering, 0, sizeof *lettering);
    if (!stencil)
        return;

    int end = min_int(stencil->bounds.y + stencil->bounds.height + RIM, FRAME_HEIGHT);
    padded_row shadow = {0};

    lettering->present = true;
    lettering->revision = stencil->revision;
    for (int y = max_int(stencil->bounds.y - 1, 0); y < end; y++)
        trace_row(lettering, stencil, y, shadow);
}
