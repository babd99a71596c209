/*
 * On a transparent background the shape is whatever is opaque. In an opaque picture it is whatever
 * differs from the commonest colour along the edges. A badge (a plain card or disc with something
 * on it) is opaque inside transparent corners, and goes by colour too, or it would burn as a blob.
 */
#include "sign/logo_mask.h"

#include <stdlib.h>

enum {
    FAINTEST = 16,     /* a picture in which nothing stands out by this much is blank */
    DISTINCT = 64,     /* colours this far apart are not shades of each other */
    RIM_PERCENT = 5,   /* wide enough to outvote a hairline frame */
    PLAIN_RIM = 90,    /* percent of one colour */
    SHADES = 8,        /* of each channel, when colours are counted */
    BADGE_FILL = 75,   /* percent of its bounds; a disc fills 78 */
    BADGE_CONTENT = 2, /* percent */
};

struct census {
    struct rect bounds;
    int64_t pixels;
    int peak;
};

struct tally {
    uint32_t pixels, red, green, blue;
};

static int standing_out(const struct silhouette *silhouette, int x, int y)
{
    struct rgba pixel = image_pixel(silhouette->image, x, y), ground = silhouette->background;

    if (!silhouette->by_colour)
        return pixel.alpha;

    int difference = max_int(abs(pixel.red - ground.red), max_int(abs(pixel.green - ground.green),
                                                                  abs(pixel.blue - ground.blue)));
    return difference * pixel.alpha / UINT8_MAX;
}

/* Of the pixels that stand out by at least `threshold`. */
static struct census take_census(const struct silhouette *silhouette, int threshold)
{
    const struct image *image = silhouette->image;
    int left = image->width, right = 0, top = image->height, bottom = 0;
    struct census census = {0};

    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            int degree = standing_out(silhouette, x, y);

            census.peak = max_int(census.peak, degree);
            if (degree < threshold)
                continue;
            census.pixels++;
            left = min_int(left, x);
            right = max_int(right, x + 1);
            top = min_int(top, y);
            bottom = y + 1;
        }
    }
    if (census.pixels)
        census.bounds = (struct rect){left, top, right - left, bottom - top};
    return census;
}

static bool is_opaque(struct rgba pixel)
{
    return pixel.alpha > UINT8_MAX / 2;
}

static void count_colour(struct tally tallies[], struct rgba pixel)
{
    const int step = (UINT8_MAX + 1) / SHADES;
    struct tally *tally =
        &tallies[(pixel.red / step * SHADES + pixel.green / step) * SHADES + pixel.blue / step];

    tally->pixels++;
    tally->red += pixel.red;
    tally->green += pixel.green;
    tally->blue += pixel.blue;
}

/* Finds the commonest opaque colour in the rim of `area`, and returns its share in percent. */
static int find_rim_colour(const struct image *image, struct rect area, int rim,
                           struct rgba *colour)
{
    struct tally tallies[SHADES * SHADES * SHADES] = {0};

    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            struct rgba pixel = image_pixel(image, area.x + x, area.y + y);
            int depth = min_int(min_int(x, area.width - 1 - x), min_int(y, area.height - 1 - y));

            if (depth < rim && is_opaque(pixel))
                count_colour(tallies, pixel);
        }
    }

    struct tally most = {0};
    uint32_t all = 0;
    for (size_t i = 0; i < COUNT(tallies); i++) {
        all += tallies[i].pixels;
        if (tallies[i].pixels > most.pixels)
            most = tallies[i];
    }
    if (!most.pixels)
        return 0;
    *colour = (struct rgba){most.red / most.pixels, most.green / most.pixels,
                            most.blue / most.pixels, UINT8_MAX};
    return (int)(100 * most.pixels / all);
}

static int64_t percent_of(int percent, struct rect area)
{
    return (int64_t)area.width * area.height * percent / 100;
}

/* Chooses between alpha and colour, and returns how far the boldest pixel then stands out. */
static int choose_background(struct silhouette *silhouette)
{
    const struct image *image = silhouette->image;
    struct census opaque = take_census(silhouette, UINT8_MAX / 2 + 1);

    if (!opaque.pixels || opaque.pixels < percent_of(BADGE_FILL, opaque.bounds))
        return opaque.peak;

    int rim = 1 + min_int(opaque.bounds.width, opaque.bounds.height) * RIM_PERCENT / 100;
    bool plain_rim =
        find_rim_colour(image, opaque.bounds, rim, &silhouette->background) >= PLAIN_RIM;
    if (!plain_rim) /* closely cropped: the shape reaches into the rim */
        find_rim_colour(image, opaque.bounds, 1, &silhouette->background);

    silhouette->by_colour = true;
    struct census content = take_census(silhouette, DISTINCT);
    bool is_badge = plain_rim && content.pixels > percent_of(BADGE_CONTENT, opaque.bounds);

    silhouette->by_colour = is_badge || opaque.pixels == (int64_t)image->width * image->height;
    return silhouette->by_colour ? content.peak : opaque.peak;
}

struct silhouette silhouette_find(const struct image *image)
{
    struct silhouette silhouette = {.image = image};
    int peak = choose_background(&silhouette);

    if (peak < FAINTEST)
        return silhouette;

    /* Noise and soft shadows drop out, and the paler parts of the shape burn in full. */
    int none = peak / 5, full = peak / 2;
    for (int degree = 0; degree <= UINT8_MAX; degree++)
        silhouette.coverage[degree] =
            (uint8_t)clamp_int((degree - none) * UINT8_MAX / (full - none), 0, UINT8_MAX);
    silhouette.bounds = take_census(&silhouette, none + 1).bounds;
    return silhouette;
}

int silhouette_cover(const struct silhouette *silhouette, int x, int y)
{
    return silhouette->coverage[standing_out(silhouette, x, y)];
}
