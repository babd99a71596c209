#include "fire/fluid/render/palette_layout.h"

#include <math.h>

#include "fire/fluid/grid/grid.h"
#include "fire/fluid/render/black_body.h"

static const double RED = 700e-9, GREEN = 560e-9, BLUE = 470e-9;

static const double COLDEST = 1050, HOTTEST = 2600; /* kelvin, at levels 0 and 1 */
static const double FILM_SPEED = 30, GAMMA = 1.3;
static const float BLUE_SENSITIVITY = 0.7f; /* the white balance */

/* As on the screen, from 0 to 1. */
struct rgb {
    float red, green, blue;
};

static const struct rgb GREY = {0.84f, 0.83f, 0.82f}, TAN = {0.9f, 0.8f, 0.55f},
                        FLAME_BLUE = {0.15f, 0.62f, 1.8f};

/* Like film: twice the light fills half of what is still dark. */
static float expose(double metres, double kelvin, float exposure)
{
    double light = (black_body_radiance(metres, kelvin) - black_body_radiance(metres, COLDEST)) /
                   black_body_radiance(RED, HOTTEST);

    return (float)pow(-expm1(-FILM_SPEED * (double)exposure * light), 1 / GAMMA);
}

static struct rgb flame(float level, float exposure, const struct palette *ramp)
{
    if (ramp) {
        float place = clamp_float(level * sqrtf(exposure), 0, 1) * (PALETTE_SIZE - 1);
        struct colour colour = ramp->colours[lrintf(place)];

        return (struct rgb){(float)colour.red / CHANNEL_MAX, (float)colour.green / CHANNEL_MAX,
                            (float)colour.blue / CHANNEL_MAX};
    }

    /* Radiance soars with temperature; the power gives dim reds their share of the levels. */
    double kelvin = COLDEST + (HOTTEST - COLDEST) * pow((double)level, 0.75);

    return (struct rgb){expose(RED, kelvin, exposure), expose(GREEN, kelvin, exposure),
                        expose(BLUE, kelvin, BLUE_SENSITIVITY * exposure)};
}

static uint8_t channel(float value)
{
    return (uint8_t)lrintf(CHANNEL_MAX * clamp_float(value, 0, 1));
}

static struct colour tinted(struct rgb base, struct rgb tint, float level, float part)
{
    return (struct colour){channel(lerp(base.red, level * tint.red, part)),
                           channel(lerp(base.green, level * tint.green, part)),
                           channel(lerp(base.blue, level * tint.blue, part))};
}

struct shades {
    int first, tints, count;
    float top;
    float fade_end; /* where the tint has faded, so that pure flame can take over */
    struct rgb tint, last_tint;
};

static void colour_picture(struct palette *palette, float exposure, const struct palette *ramp)
{
    const struct shades rows[] = {
        {FIRST_PALE, PALE_TINTS, PALE_SHADES, PALE_TOP, PALE_TOP, TAN, GREY},
        {FIRST_BLUE, BLUE_TINTS, BLUE_SHADES, BLUE_TOP, 1, FLAME_BLUE, FLAME_BLUE},
    };

    for (int shade = 0; shade < FLAME_SHADES; shade++) {
        float level = (float)shade / (FLAME_SHADES - 1);

        palette->colours[shade] = tinted(flame(level, exposure, ramp), GREY, 0, 0);
    }
    for (const struct shades *row = rows; row < rows + COUNT(rows); row++) {
        for (int shade = 0; shade < row->count; shade++) {
            float level = row->top * shade / (row->count - 1);
            struct rgb base = flame(level, exposure, ramp);

            for (int tint = 0; tint < row->tints; tint++)
                palette->colours[row->first + tint * row->count + shade] =
                    tinted(base, tint + 1 < row->tints ? row->tint : row->last_tint,
                           level * sqrtf(exposure),
                           smoothstep(row->fade_end, 0.65f * row->fade_end, level) * (tint + 1) /
                               row->tints);
        }
    }
}

/* The article's colours: red heat, blue oxygen and yellow fuel. */
static void colour_field(struct palette *palette, enum fire_view view)
{
    static const struct colour stops[VIEW_COUNT][4] = {
        [VIEW_HEAT] = {{0, 0, 0}, {42, 4, 6}, {62, 34, 4}, {62, 60, 48}},
        [VIEW_OXYGEN] = {{0, 0, 0}, {2, 7, 24}, {7, 21, 48}, {36, 52, 62}},
        [VIEW_FUEL] = {{0, 0, 0}, {38, 34, 2}, {56, 52, 8}, {62, 62, 44}},
    };

    palette_stretch(palette, stops[view], COUNT(stops[view]), WHITE - 1);
}

void palette_layout_fill(struct palette *palette, enum fire_view view, float exposure,
                         const struct palette *ramp)
{
    if (view == VIEW_PICTURE)
        colour_picture(palette, exposure, ramp);
    else
        colour_field(palette, view);
    palette->colours[0] = (struct colour){0, 0, 0};
    palette->colours[WHITE] = (struct colour){CHANNEL_MAX, CHANNEL_MAX, CHANNEL_MAX};
}
