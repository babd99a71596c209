#include "sign/font.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include "base/log.h"
#include "base/user_file.h"

/* FreeType's fixed-point units. */
enum { PIXEL = 1 << 6, UNITY = 1 << 16 };

struct typeface {
    const char *path;
    FT_Library library;
    FT_Face face;
};

static const char *const system_fonts[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf",   /* Debian and its kin */
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans-Bold.ttf", /* Fedora */
    "/usr/share/fonts/TTF/DejaVuSans-Bold.ttf",               /* Arch, Void */
    "/usr/share/fonts/dejavu/DejaVuSans-Bold.ttf",            /* Alpine, Gentoo */
    "/usr/share/fonts/truetype/DejaVuSans-Bold.ttf",          /* openSUSE */
};

static const char *find_system_font(void)
{
    for (size_t i = 0; i < COUNT(system_fonts); i++)
        if (access(system_fonts[i], R_OK) == 0)
            return system_fonts[i];
    log_error("DejaVu Sans Bold is missing: install fonts-dejavu-core, or name a font with --font");
    return NULL;
}

static bool load_face(struct typeface *font)
{
    /* FreeType would wait on a pipe, and does not say why a file cannot be opened. */
    FILE *file = user_file_open("font", font->path, NULL);
    if (!file)
        return false;
    fclose(file);

    if (FT_Init_FreeType(&font->library) || FT_New_Face(font->library, font->path, 0, &font->face))
        return log_error("%s is not a font, or is damaged; use a .ttf or .otf file", font->path);
    if (!FT_IS_SCALABLE(font->face) || !font->face->units_per_EM)
        return log_error("%s is a bitmap font; use a .ttf or .otf file with outlines", font->path);
    return true;
}

struct typeface *typeface_open(const char *path)
{
    struct typeface *font = calloc(1, sizeof *font);
    if (!font) {
        log_error("out of memory");
        return NULL;
    }

    font->path = path ? path : find_system_font();
    if (!font->path || !load_face(font)) {
        typeface_close(font);
        return NULL;
    }
    return font;
}

void typeface_close(struct typeface *font)
{
    if (font)
        FT_Done_FreeType(font->library);
    free(font);
}

const char *typeface_path(const struct typeface *font)
{
    return font->path;
}

static float in_ems(const struct typeface *font, FT_Pos font_units)
{
    return (float)font_units / font->face->units_per_EM;
}

/* Unscaled and unhinted: the two axes are scaled differently, to any size. */
static FT_Outline *load_outline(struct typeface *font, unsigned index)
{
    if (FT_Load_Glyph(font->face, index, FT_LOAD_NO_SCALE) ||
        font->face->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return NULL;
    return &font->face->glyph->outline;
}

bool typeface_find(struct typeface *font, wchar_t character, struct glyph *glyph)
{
    unsigned index = FT_Get_Char_Index(font->face, (FT_ULong)character);
    FT_Outline *outline = index ? load_outline(font, index) : NULL;
    FT_BBox ink;

    if (!outline)
        return false;
    FT_Outline_Get_CBox(outline, &ink);
    *glyph = (struct glyph){
        .index = index,
        .advance = in_ems(font, font->face->glyph->advance.x),
        .ink = {in_ems(font, ink.xMin), -in_ems(font, ink.yMax), in_ems(font, ink.xMax),
                -in_ems(font, ink.yMin)},
    };
    return true;
}

float typeface_kerning(struct typeface *font, unsigned left, unsigned right)
{
    FT_Vector kerning = {0};

    FT_Get_Kerning(font->face, left, right, FT_KERNING_UNSCALED, &kerning);
    return in_ems(font, kerning.x);
}

static void add_spans(int y, int count, const FT_Span *spans, void *stencil)
{
    uint8_t *row = ((struct stencil *)stencil)->coverage[y];

    for (const FT_Span *span = spans; span < spans + count; span++)
        for (int x = span->x; x < span->x + span->len; x++)
            row[x] = (uint8_t)min_int(row[x] + span->coverage, UINT8_MAX);
}

void typeface_draw(struct typeface *font, unsigned index, struct pen pen, struct stencil *stencil)
{
    FT_Outline *outline = load_outline(font, index);
    float scale = in_ems(font, (FT_Pos)PIXEL * UNITY);
    FT_Matrix to_frame = {.xx = lroundf(pen.em_width * scale),
                          .yy = -lroundf(pen.em_height * scale)};
    FT_Raster_Params raster = {
        .flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
        .gray_spans = add_spans,
        .user = stencil,
        .clip_box = {0, 0, VGA_WIDTH, VGA_HEIGHT},
    };

    if (!outline)
        return;
    FT_Outline_Transform(outline, &to_frame);
    FT_Outline_Translate(outline, lroundf(pen.x * PIXEL), lroundf(pen.y * PIXEL));
    FT_Outline_Render(font->library, outline, &raster);
}
