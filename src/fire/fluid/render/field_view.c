#include "fire/fluid/render/field_view.h"

#include "fire/fluid/render/palette_layout.h"

enum { LAST_ENTRY = FLUID_ENTRIES - 1 };

void field_view_draw(const struct grid *grid, const struct gas sheets[SHEETS], enum species species,
                     float offset, float gain, struct frame *frame)
{
    for (int y = 0; y < grid->height; y++) {
        int row = (y / GAS_ROW_HEIGHT) | (sheets[0].spacing - 1);
        const q13 *back = &sheets[BACK_SHEET].rows[row].of[species][GAS_MARGIN];
        const q13 *front = &sheets[FRONT_SHEET].rows[row].of[species][GAS_MARGIN];

        for (int x = 0; x < grid->width; x++) {
            float value = offset + gain / Q13_ONE * (float)max_int(back[x], front[x]);

            frame->pixels[y][x] = (uint8_t)truncate_within(value * LAST_ENTRY, 0, LAST_ENTRY);
        }
    }
}

/* The article's colours: red heat, blue oxygen and yellow fuel. */
void field_view_palette(struct palette *palette, enum fire_view view)
{
    static const struct colour stops[VIEW_COUNT][4] = {
        [VIEW_HEAT] = {{0, 0, 0}, {42, 4, 6}, {62, 34, 4}, {62, 60, 48}},
        [VIEW_OXYGEN] = {{0, 0, 0}, {2, 7, 24}, {7, 21, 48}, {36, 52, 62}},
        [VIEW_FUEL] = {{0, 0, 0}, {38, 34, 2}, {56, 52, 8}, {62, 62, 44}},
    };

    palette_stretch(palette, stops[view], COUNT(stops[view]), LAST_ENTRY);
    palette->colours[PALETTE_SIZE - 1] = (struct colour){CHANNEL_MAX, CHANNEL_MAX, CHANNEL_MAX};
}
