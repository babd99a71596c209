/*
 * On a transparent ground, a pixel stands out by its alpha. In an opaque image, it stands out by
 * how far it is from the commonest colour along the edges. A pale shape and a drop shadow both
 * stand out only a little. What tells them apart is that the shape has an edge, while the shadow
 * can be reached from the ground without crossing one.
 */
#include "sign/logo/ground.h"

#include <stdlib.h>

#include "sign/logo/regions.h"
#include "vga/geometry.h"

/* Differences of colour or alpha run from 0 to 255. */
enum {
    SAME_COLOUR_MAX = 6,
    NOISE_MAX = 10,
    GRAIN_MIN = 3,        /* Neighbours in a grainy ground differ by at least this. */
    GRAIN_MAX = 24,       /* Grain strays at most this far from the ground's colour. */
    SMOOTH_RANGE_MAX = 9, /* A window of 3 by 3 pixels that varies by more has an edge. */
};

/* Sizes and shares are in percent. */
enum {
    MARGIN_KEPT = 6,       /* Trimming leaves a margin of this much of the logo's size. */
    RIM_WIDTH = 5,         /* A rim of this much of the image's size outvotes a hairline border. */
    WIDE_RIM_SHARE = 90,   /* A ground is plain if this much of the wide rim has one colour. */
    NARROW_RIM_SHARE = 50, /* A ground is also plain if this much of the outermost ring has. */
    GRAINY_SHARE = 50,     /* A ground is grainy if more of its rim differs from pixel to pixel. */
    SHADOW_MAX = 45,       /* A shadow has at most this much of the strongest contrast. */
};

enum { BINS = 8 }; /* Colours are counted in this many bins for each channel. */

static bool is_margin(struct rgba pixel, struct rgba corner)
{
    return abs(pixel.alpha - corner.alpha) <= SAME_COLOUR_MAX &&
           (!corner.alpha || colour_distance(pixel, corner) <= SAME_COLOUR_MAX);
}

/* Returns the bounds of what differs from the page's top left corner. */
static struct rect find_content(const struct image *image, struct rect page)
{
    struct rgba corner = image_pixel(image, page.x, page.y);
    struct rect content = {0};

    for (int y = page.y; y < page.y + page.height; y++) {
        int left = page.x, right = page.x + page.width;

        while (left < right && is_margin(image_pixel(image, left, y), corner))
            left++;
        while (left < right && is_margin(image_pixel(image, right - 1, y), corner))
            right--;
        if (left < right)
            content = rect_union(content, (struct rect){left, y, right - left, 1});
    }
    return content;
}

static struct rect with_margin(struct rect content, struct rect page)
{
    int margin = 2 + max_int(content.width, content.height) * MARGIN_KEPT / 100;

    return content.width ? rect_intersection(rect_grown(content, margin), page) : page;
}

static bool lies_well_inside(struct rect inner, struct rect outer)
{
    return inner.width && inner.x > outer.x && inner.y > outer.y &&
           inner.x + inner.width < outer.x + outer.width &&
           inner.y + inner.height < outer.y + outer.height;
}

struct rect ground_trim(const struct image *image)
{
    struct rect whole = {0, 0, image->width, image->height};
    struct rect content = find_content(image, whole);

    /* A screenshot has bars on two opposite sides, and between them a page with its own margin. */
    if ((content.width == whole.width) != (content.height == whole.height)) {
        int inset = min_int(JPEG_BLOCK_SIZE, min_int(content.width, content.height) / 8);
        struct rect page = rect_grown(content, -inset);
        struct rect print = find_content(image, page);

        if (lies_well_inside(print, page) &&
            !is_margin(image_pixel(image, page.x, page.y), image_pixel(image, 0, 0)))
            return with_margin(print, page);
    }
    return with_margin(content, whole);
}

static bool is_in_rim(const struct raster *raster, int at, int rim)
{
    int x = at % raster->width, y = at / raster->width;

    return min_int(min_int(x, raster->width - 1 - x), min_int(y, raster->height - 1 - y)) < rim;
}

static struct rgba commonest_in_rim(const struct raster *raster, int rim)
{
    const int bin_size = (UINT8_MAX + 1) / BINS;
    struct bin {
        uint32_t pixels, red, green, blue;
    } bins[BINS * BINS * BINS] = {0}, *most = bins;

    for (int at = 0; at < raster->width * raster->height; at++) {
        struct rgba pixel = raster->pixels[at];
        struct bin *bin = &bins[(pixel.red / bin_size * BINS + pixel.green / bin_size) * BINS +
                                pixel.blue / bin_size];

        if (!is_in_rim(raster, at, rim))
            continue;
        *bin = (struct bin){bin->pixels + 1, bin->red + pixel.red, bin->green + pixel.green,
                            bin->blue + pixel.blue};
        if (bin->pixels > most->pixels)
            most = bin;
    }

    uint32_t count = most->pixels ? most->pixels : 1;
    return (struct rgba){most->red / count, most->green / count, most->blue / count, UINT8_MAX};
}

static bool is_rim_plain(const struct raster *raster, int rim, int percent, int tolerance,
                         struct rgba *colour)
{
    int all = 0, same = 0;

    *colour = commonest_in_rim(raster, rim);
    for (int at = 0; at < raster->width * raster->height; at++) {
        if (is_in_rim(raster, at, rim)) {
            all++;
            same += colour_distance(raster->pixels[at], *colour) <= tolerance;
        }
    }
    return 100 * same >= percent * all;
}

static bool is_rim_grainy(const struct raster *raster, int rim)
{
    int all = 0, rough = 0;

    for (int at = 1; at < raster->width * raster->height; at++) {
        if (is_in_rim(raster, at, rim)) {
            all++;
            rough += colour_distance(raster->pixels[at], raster->pixels[at - 1]) >= GRAIN_MIN;
        }
    }
    return 100 * rough > GRAINY_SHARE * all;
}

struct ground ground_find(const struct raster *raster)
{
    struct ground ground = {.kind = GROUND_TRANSPARENT};
    int wide_rim = 1 + min_int(raster->width, raster->height) * RIM_WIDTH / 100;

    for (int at = 0; at < raster->width * raster->height; at++)
        if (!is_opaque(raster->pixels[at]))
            return ground;

    ground.is_grainy = is_rim_grainy(raster, wide_rim);

    /* In a closely cropped image, the shape reaches into the wide rim. */
    int tolerance = ground.is_grainy ? GRAIN_MAX : SAME_COLOUR_MAX;
    bool is_plain = is_rim_plain(raster, wide_rim, WIDE_RIM_SHARE, tolerance, &ground.colour) ||
                    is_rim_plain(raster, 1, NARROW_RIM_SHARE, tolerance, &ground.colour);
    ground.kind = is_plain ? GROUND_PLAIN : GROUND_UNEVEN;
    return ground;
}

static bool is_smooth(const struct map_tools *tools, const uint8_t *contrast, int at)
{
    struct value_range range = range_in_window(tools, contrast, at, 1);

    return range.high - range.low <= SMOOTH_RANGE_MAX;
}

/* Contrast up to the noise counts as ground. A photograph has no pale shapes, only texture. */
static int noise_of(struct ground ground, int strongest)
{
    if (ground.kind == GROUND_UNEVEN)
        return max_int(strongest / 3, NOISE_MAX);
    return ground.is_grainy ? GRAIN_MAX : NOISE_MAX;
}

static bool cover_shapes(struct map_tools *tools, const struct raster *raster, struct ground ground,
                         uint8_t *coverage)
{
    uint8_t *contrast = map_create(tools, sizeof *contrast);
    bool *may_be_shadow = map_create(tools, sizeof *may_be_shadow);
    int *is_shadow = map_create(tools, sizeof *is_shadow);
    int strongest = 0;

    if (tools->is_out_of_memory)
        return false;
    for (int at = 0; at < tools->count; at++) {
        struct rgba pixel = raster->pixels[at];

        contrast[at] = ground.kind == GROUND_TRANSPARENT
                           ? pixel.alpha
                           : (uint8_t)colour_distance(pixel, ground.colour);
        strongest = max_int(strongest, contrast[at]);
    }
    for (int at = 0; at < tools->count; at++)
        may_be_shadow[at] =
            100 * contrast[at] <= SHADOW_MAX * strongest && is_smooth(tools, contrast, at);
    for (int at = 0; at < tools->count; at++)
        if (contrast[at] <= SAME_COLOUR_MAX)
            flood_fill(tools, may_be_shadow, at, is_shadow);

    contrast_to_coverage(tools, contrast, noise_of(ground, strongest), coverage);
    for (int at = 0; at < tools->count; at++)
        if (is_shadow[at])
            coverage[at] = 0;
    return true;
}

bool ground_find_coverage(const struct raster *raster, struct ground ground, uint8_t *coverage)
{
    struct map_tools tools;

    map_tools_init(&tools, raster->width, raster->height);
    bool is_done = cover_shapes(&tools, raster, ground, coverage);
    map_tools_finish(&tools);
    return is_done;
}
