/*
 * All numbers in both formats are big-endian, and names are UTF-16 behind their length.
 *
 * An .aco file is a version, a count and that many swatches, each a colour space and four 16-bit
 * values. In version 2 every swatch also has a name. Photoshop writes both versions, one after the
 * other, with the same colours.
 *
 * An .ase file is "ASEF", a version, a count and that many blocks, each with a type and a length.
 * A colour's block holds a name, four letters for the colour space, and floats. The other blocks
 * only group the colours.
 */
#include "formats/palette_adobe.h"

#include "base/log.h"
#include "formats/colour_space.h"

enum { ACO_HEADER_SIZE = 4, ACO_COLOUR_SIZE = 10 };
enum { ACO_RGB = 0, ACO_HSB = 1, ACO_CMYK = 2, ACO_LAB = 7, ACO_GREY = 8 };
enum { ASE_HEADER_SIZE = 12, ASE_BLOCK_HEADER_SIZE = 6, ASE_COLOUR_BLOCK = 1 };

static uint32_t u16_at(struct bytes bytes, size_t offset)
{
    return bytes_number(bytes, offset, 2, ORDER_BIG_ENDIAN);
}

static uint32_t u32_at(struct bytes bytes, size_t offset)
{
    return bytes_number(bytes, offset, 4, ORDER_BIG_ENDIAN);
}

static bool report_colour_space(const char *name, const struct colour_list *list)
{
    return log_error("%s: colour %zu is not RGB, HSB, CMYK, Lab or grey; convert the swatches to "
                     "RGB and save them again",
                     name, list->count + 1);
}

static size_t aco_swatch_size(struct bytes swatch, uint32_t version)
{
    if (version == 1)
        return ACO_COLOUR_SIZE;
    return ACO_COLOUR_SIZE + 4 + 2 * (size_t)u16_at(swatch, ACO_COLOUR_SIZE + 2);
}

bool palette_adobe_is_aco(struct bytes file)
{
    uint32_t version = u16_at(file, 0), count = u16_at(file, 2);
    struct bytes rest = bytes_from(file, ACO_HEADER_SIZE);

    if ((version != 1 && version != 2) || count == 0)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        size_t size = aco_swatch_size(rest, version);

        if (rest.size < size)
            return false;
        rest = bytes_from(rest, size);
    }
    return rest.size == 0 || (u16_at(rest, 0) == 2 && u16_at(rest, 2) == count);
}

static bool read_aco_colour(struct bytes swatch, struct srgb *rgb)
{
    float unit[4], hundredths[4];

    for (size_t i = 0; i < 4; i++) {
        unit[i] = u16_at(swatch, 2 + 2 * i) / (float)UINT16_MAX;
        hundredths[i] = (int16_t)u16_at(swatch, 2 + 2 * i) / 100.0f;
    }
    switch (u16_at(swatch, 0)) {
    case ACO_RGB:
        *rgb = (struct srgb){unit[0], unit[1], unit[2]};
        return true;
    case ACO_HSB:
        *rgb = rgb_from_hsv((struct hsv){unit[0], unit[1], unit[2]});
        return true;
    case ACO_CMYK: /* 0 is full ink. */
        *rgb = rgb_from_cmyk(1 - unit[0], 1 - unit[1], 1 - unit[2], 1 - unit[3]);
        return true;
    case ACO_LAB:
        *rgb = rgb_from_lab(hundredths[0], hundredths[1], hundredths[2]);
        return true;
    case ACO_GREY: /* The value is a percentage of black ink. */
        *rgb = rgb_from_cmyk(0, 0, 0, hundredths[0] / 100);
        return true;
    default:
        return false;
    }
}

bool palette_adobe_read_aco(const char *name, struct bytes file, struct colour_list *list)
{
    struct bytes swatch = bytes_from(file, ACO_HEADER_SIZE);

    for (uint32_t left = u16_at(file, 2); left > 0; left--) {
        struct srgb rgb;

        if (!read_aco_colour(swatch, &rgb))
            return report_colour_space(name, list);
        colour_list_add_rgb(list, rgb);
        swatch = bytes_from(swatch, aco_swatch_size(swatch, u16_at(file, 0)));
    }
    return true;
}

static bool read_ase_colour(struct bytes block, struct srgb *rgb)
{
    struct bytes colour = bytes_from(block, 2 + 2 * (size_t)u16_at(block, 0));
    float values[4];

    for (size_t i = 0; i < 4; i++)
        memcpy(&values[i], &(uint32_t){u32_at(colour, 4 + 4 * i)}, sizeof values[i]);

    if (bytes_match(colour, 0, "RGB "))
        *rgb = (struct srgb){values[0], values[1], values[2]};
    else if (bytes_match(colour, 0, "CMYK"))
        *rgb = rgb_from_cmyk(values[0], values[1], values[2], values[3]);
    else if (bytes_match(colour, 0, "LAB "))
        *rgb = rgb_from_lab(100 * values[0], values[1], values[2]);
    else if (bytes_match(colour, 0, "Gray"))
        *rgb = (struct srgb){values[0], values[0], values[0]};
    else
        return false;
    return true;
}

bool palette_adobe_read_ase(const char *name, struct bytes file, struct colour_list *list)
{
    struct bytes rest = bytes_from(file, ASE_HEADER_SIZE);

    for (uint32_t left = u32_at(file, 8); left > 0; left--) {
        struct bytes block = bytes_from(rest, ASE_BLOCK_HEADER_SIZE);
        struct srgb rgb;

        if (rest.size < ASE_BLOCK_HEADER_SIZE || block.size < u32_at(rest, 2))
            return log_error("%s: this Adobe swatch file is cut short; export it again", name);
        block.size = u32_at(rest, 2);
        if (u16_at(rest, 0) == ASE_COLOUR_BLOCK) {
            if (!read_ase_colour(block, &rgb))
                return report_colour_space(name, list);
            colour_list_add_rgb(list, rgb);
        }
        rest = bytes_from(rest, ASE_BLOCK_HEADER_SIZE + block.size);
    }
    return true;
}
