#include "fire/fluid/scenery/sprites.h"

#include "fire/fluid/grid/fixed_point.h"
#include "vga/geometry.h"

int sprites_add(struct sprites *sprites, struct rect box)
{
    box.width = divide_up(box.width, TILE_WIDTH) * TILE_WIDTH;
    assert(sprites->count < SPRITES_MAX);
    assert(sprites->texel_count + box.width * box.height <= TEXELS_MAX);
    sprites->all[sprites->count] = (struct sprite){box, sprites->texel_count, true};
    sprites->texel_count += box.width * box.height;
    return sprites->count++;
}

struct rect sprite_box(const struct stage *stage, struct ellipse area)
{
    return (struct rect){
        .x = stage->width / 2 + (int)(area.x - area.half_width) - 1,
        .y = stage->height - (int)(area.y + area.half_height) - 1,
        .width = (int)(2 * area.half_width) + 3,
        .height = (int)(2 * area.half_height) + 3,
    };
}

void sprite_set_texel(struct sprites *sprites, int sprite, int index, struct texel texel)
{
    int at = sprites->all[sprite].first_texel + index;

    sprites->texels[TEXEL_MATERIAL][at] = (uint8_t)texel.material;
    sprites->texels[TEXEL_REFLECTANCE][at] = to_byte(min_float(texel.reflectance, 1) * texel.cover);
    sprites->texels[TEXEL_EMISSION][at] = to_byte(min_float(texel.emission, 1) * texel.cover);
    sprites->texels[TEXEL_COVER][at] = to_byte(texel.cover);
    sprites->texels[TEXEL_BACK_VENT][at] = to_byte(texel.vents[BACK_SHEET]);
    sprites->texels[TEXEL_FRONT_VENT][at] = to_byte(texel.vents[FRONT_SHEET]);
}
