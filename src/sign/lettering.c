/*
 * The letters are ivory, and lit from below: each line of text takes more of the fire's colour
 * towards its baseline. A thin dark outline, which hardly shows on the dark wall, keeps them
 * legible when a flame passes behind.
 */
#include "sign/lettering.h"

#include <math.h>

#include "base/maths.h"
#include "vga/geometry.h"

enum {
    SHADES = 6, /* The shades run from the top of a letter to its foot. */
    DIM_LEVELS = LETTERING_COLOURS - SHADES, /* Edges use dim levels, which start at black. */
    OUTLINE_ALPHA = 210,
    RULE_GAP_PIXELS = 7,
    RULE_LENGTH_MIN = 12,
    RULE_LENGTH_MAX = 44,
};

static const struct colour IVORY = {63, 63, 58};
static const float CAP_HEIGHT_EMS = 0.73f;

void lettering_set_colours(struct overlay *overlay)
{
    for (int shade = 0; shade < SHADES; shade++)
        overlay->colours[shade] =
            (struct overlay_colour){IVORY, lerp(0.14f, 0.8f, (float)shade / (SHADES - 1))};
    for (int level = 0; level < DIM_LEVELS; level++) {
        struct colour dim = {IVORY.red * level / DIM_LEVELS, IVORY.green * level / DIM_LEVELS,
                             IVORY.blue * level / DIM_LEVELS};

        overlay->colours[SHADES + level] = (struct overlay_colour){dim, 0.6f};
    }
}

static uint8_t shade_of_row(const struct paragraph *paragraph, struct pen pen, int y)
{
    float row = (y + 0.5f - pen.y) / pen.em_height; /* It counts ems from the first baseline. */
    int line = 0;

    while (line + 1 < paragraph->line_count && row > paragraph->baselines[line] + 0.3f)
        line++;

    float depth = 1 + (row - paragraph->baselines[line]) / CAP_HEIGHT_EMS;
    return (uint8_t)clamp_int((int)(depth * SHADES), 0, SHADES - 1);
}

/* The ink lies over the outline. Where both are partial, the result is a dimmer ink. */
static struct overlay_pixel ink_over_outline(int coverage, int outline, uint8_t shade)
{
    int alpha = coverage + outline * (UINT8_MAX - coverage) / UINT8_MAX;
    int level = (coverage * DIM_LEVELS + alpha / 2) / alpha;

    return (struct overlay_pixel){level == DIM_LEVELS ? shade : (uint8_t)(SHADES + level),
                                  (uint8_t)alpha};
}

void lettering_paint(const struct stencil *ink, const struct paragraph *paragraph, struct pen pen,
                     struct overlay *overlay)
{
    struct rect area = rect_intersection(
        rect_grown(ink->bounds, 1), (struct rect){1, 1, ink->width - 2, OVERLAY_HEIGHT_MAX - 2});

    for (int y = area.y; y < area.y + area.height; y++) {
        const uint8_t *above = ink->coverage[y - 1], *row = ink->coverage[y];
        const uint8_t *below = ink->coverage[y + 1];
        uint8_t shade = shade_of_row(paragraph, pen, y);

        for (int x = area.x; x < area.x + area.width; x++) {
            int nearby = max_int(max_int(row[x - 1], row[x + 1]), max_int(above[x], below[x]));
            int outline = nearby * OUTLINE_ALPHA / UINT8_MAX;

            if (row[x] || (outline && !overlay->pixels[y][x].alpha))
                overlay->pixels[y][x] = ink_over_outline(row[x], outline, shade);
        }
    }
    overlay->bounds = rect_union(overlay->bounds, area);
}

void lettering_draw_rules(const struct paragraph *line, struct pen pen, int width,
                          struct overlay *overlay)
{
    int from_middle = (int)ceilf(line->ink.right * pen.em_width) + RULE_GAP_PIXELS;
    int length = min_int(width / 2 - from_middle, RULE_LENGTH_MAX);
    int left = (int)lroundf(pen.x) - from_middle - 1, right = (int)lroundf(pen.x) + from_middle;
    int y = (int)(roundf(pen.y) - CAP_HEIGHT_EMS / 2 * pen.em_height);

    if (length < RULE_LENGTH_MIN)
        return;

    /* The rules fade outwards. */
    for (int i = 0; i < length; i++) {
        struct overlay_pixel pixel = {SHADES - 1, (uint8_t)(220 * (length - i) / length)};

        overlay->pixels[y][left - i] = overlay->pixels[y][right + i] = pixel;
    }
    overlay->bounds = rect_union(
        overlay->bounds, (struct rect){left - length + 1, y, right - left + 2 * length - 1, 1});
}
