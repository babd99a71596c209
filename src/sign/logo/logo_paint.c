/*
 * The colours are chosen by k-means clustering of the scaled logo's pixels. Each starting point is
 * the pixel farthest from those before, so a small accent gets a colour of its own. A flat colour
 * has so many pixels that its cluster settles on it.
 */
#include "sign/logo/logo_paint.h"

#include <math.h>
#include <stdlib.h>

#include "base/maths.h"
#include "vga/geometry.h"

enum { ROUNDS = 6 };

/* If a logo took more of the fire's colour, its own colours would be hard to recognise. */
static const float WARMTH = 0.15f;

struct clusters {
    int count;
    struct rgba_float centres[OVERLAY_COLOURS];
};

static float squared_distance(struct rgba_float a, struct rgba_float b)
{
    return 3 * squared(a.red - b.red) + 4 * squared(a.green - b.green) +
           2 * squared(a.blue - b.blue);
}

static int nearest_cluster(const struct clusters *clusters, struct rgba_float colour)
{
    float least = INFINITY;
    int nearest = 0;

    for (int i = 0; i < clusters->count; i++) {
        float distance = squared_distance(clusters->centres[i], colour);

        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

/* Samples are judged as they look on the dark wall, so that soft edges get the right hue. */
static struct rgba_float over_black(struct rgba_float sample)
{
    float share = sample.alpha / UINT8_MAX;

    return (struct rgba_float){sample.red * share, sample.green * share, sample.blue * share,
                               sample.alpha};
}

static void seed(struct clusters *clusters, int wanted, const struct rgba_float *samples, int count)
{
    for (clusters->count = 0; clusters->count < wanted; clusters->count++) {
        struct rgba_float farthest = {0};
        float most = 0;

        for (int i = 0; i < count; i++) {
            struct rgba_float colour = over_black(samples[i]);
            struct rgba_float centre = clusters->centres[nearest_cluster(clusters, colour)];
            float distance = squared_distance(centre, colour) * colour.alpha;

            if (distance > most) {
                most = distance;
                farthest = colour;
            }
        }
        clusters->centres[clusters->count] = farthest;
    }
}

static void refine(struct clusters *clusters, const struct rgba_float *samples, int count)
{
    struct rgba_float sums[OVERLAY_COLOURS] = {0};

    for (int i = 0; i < count; i++) {
        struct rgba_float colour = over_black(samples[i]);
        struct rgba_float *sum = &sums[nearest_cluster(clusters, colour)];

        sum->red += colour.red * colour.alpha;
        sum->green += colour.green * colour.alpha;
        sum->blue += colour.blue * colour.alpha;
        sum->alpha += colour.alpha;
    }
    for (int i = 0; i < clusters->count; i++) {
        struct rgba_float sum = sums[i];

        if (sum.alpha > 0)
            clusters->centres[i] = (struct rgba_float){sum.red / sum.alpha, sum.green / sum.alpha,
                                                       sum.blue / sum.alpha, UINT8_MAX};
    }
}

static uint8_t to_six_bits(float channel)
{
    return (uint8_t)lroundf(channel * CHANNEL_MAX / UINT8_MAX);
}

/* If memory runs out, the logo is left out. */
void logo_paint(const struct raster *logo, struct rect area, int first_colour,
                struct overlay *overlay)
{
    int count = area.width * area.height;
    struct rgba_float *samples = calloc((size_t)count, sizeof *samples);
    struct clusters clusters = {0};

    if (!samples)
        return;
    for (int i = 0; i < count; i++)
        samples[i] = raster_sample(logo, area.width, area.height, i % area.width, i / area.width);
    seed(&clusters, OVERLAY_COLOURS - first_colour, samples, count);
    for (int round = 0; round < ROUNDS; round++)
        refine(&clusters, samples, count);

    for (int i = 0; i < clusters.count; i++) {
        struct rgba_float centre = clusters.centres[i];

        overlay->colours[first_colour + i] = (struct overlay_colour){
            {to_six_bits(centre.red), to_six_bits(centre.green), to_six_bits(centre.blue)}, WARMTH};
    }
    for (int i = 0; i < count; i++)
        overlay->pixels[area.y + i / area.width][area.x + i % area.width] =
            (struct overlay_pixel){(uint8_t)(first_colour + nearest_cluster(&clusters, samples[i])),
                                   (uint8_t)lroundf(samples[i].alpha)};
    overlay->bounds = rect_union(overlay->bounds, area);
    free(samples);
}
