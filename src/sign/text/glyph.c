#include "sign/text/glyph.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include FT_OUTLINE_H

#include "vga/geometry.h"

enum { FT_PIXEL = 64 }; /* FreeType's lengths are 26.6 fixed point. */

struct box box_union(struct box a, struct box b)
{
    if (a.right <= a.left || b.right <= b.left)
        return a.right > a.left ? a : b;
    return (struct box){fminf(a.left, b.left), fminf(a.top, b.top), fmaxf(a.right, b.right),
                        fmaxf(a.bottom, b.bottom)};
}

static bool load_outline(struct glyph glyph, FT_Int32 flags)
{
    return FT_Load_Glyph(glyph.face, glyph.index, flags) == 0 &&
           glyph.face->glyph->format == FT_GLYPH_FORMAT_OUTLINE;
}

struct glyph_metrics glyph_measure(struct glyph glyph)
{
    float em = glyph.face->units_per_EM;
    FT_BBox ink;

    if (!load_outline(glyph, FT_LOAD_NO_SCALE))
        return (struct glyph_metrics){0};
    FT_Outline_Get_CBox(&glyph.face->glyph->outline, &ink);
    return (struct glyph_metrics){
        .advance = glyph.face->glyph->advance.x / em,
        .ink = {ink.xMin / em, -ink.yMax / em, ink.xMax / em, -ink.yMin / em},
    };
}

/*
 * At 200 rows, a stroke that straddles two of them looks blurred. Light hinting moves horizontal
 * strokes onto whole rows, and leaves the widths and the spacing as they were shaped.
 */
struct glyph_image *glyph_render(struct glyph glyph, struct pen pen)
{
    FT_GlyphSlot slot = glyph.face->glyph;
    float column = floorf(pen.x);

    if (FT_Set_Char_Size(glyph.face, lroundf(pen.em_width * FT_PIXEL),
                         lroundf(pen.em_height * FT_PIXEL), 0, 0) ||
        !load_outline(glyph, FT_LOAD_NO_BITMAP | FT_LOAD_FORCE_AUTOHINT | FT_LOAD_TARGET_LIGHT))
        return NULL;
    FT_Outline_Translate(&slot->outline, lroundf((pen.x - column) * FT_PIXEL), 0);
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL))
        return NULL;

    size_t width = slot->bitmap.width, height = slot->bitmap.rows;
    struct glyph_image *image = malloc(sizeof *image + width * height);
    if (!image)
        return NULL;
    image->area = (struct rect){(int)column + slot->bitmap_left,
                                (int)lroundf(pen.y) - slot->bitmap_top, (int)width, (int)height};
    for (size_t y = 0; width && y < height; y++)
        memcpy(image->coverage + y * width, slot->bitmap.buffer + y * slot->bitmap.pitch, width);
    return image;
}

void glyph_image_draw(const struct glyph_image *image, int dx, int dy, struct stencil *stencil)
{
    if (!image)
        return;

    struct rect whole = rect_moved(image->area, dx, dy);
    struct rect area =
        rect_intersection(whole, (struct rect){0, 0, stencil->width, stencil->height});

    for (int y = area.y; y < area.y + area.height; y++) {
        const uint8_t *from = image->coverage + (y - whole.y) * whole.width + (area.x - whole.x);
        uint8_t *to = &stencil->coverage[y][area.x];

        for (int x = 0; x < area.width; x++)
            to[x] = (uint8_t)min_int(to[x] + from[x], UINT8_MAX);
    }
    stencil->bounds = rect_union(stencil->bounds, area);
}
