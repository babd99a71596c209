/*
 * Fire shows only a silhouette, in which a mark on a badge would be lost. So each large connected
 * part of the logo is examined. Its field is its largest area without an edge, which may be a
 * gradient. If the field spans most of the part and encloses something of another colour, that is
 * a mark.
 *
 *   - A badge is a compact, symmetric part such as a disc, a card or a shield, whose mark is not a
 *     face. Its mark burns and its field does not. Unless the badge is the whole logo, its outline
 *     burns too.
 *   - From any other part, the mark is cut out, so that the silhouette stays.
 *
 * Lastly a thin seam is cut wherever two colours meet that both burn.
 */
#include "sign/logo/emblem.h"

#include <math.h>
#include <string.h>

#include "sign/logo/face.h"
#include "sign/logo/regions.h"
#include "vga/geometry.h"

/* Differences of colour run from 0 to 255. */
enum {
    FLAT_MAX = 14,     /* Neighbours in a field differ by at most this. */
    FIELD_NOISE = 32,  /* A mark differs from its field by more than this. */
    DISTINCT_MIN = 56, /* Colours this far apart are not shades of each other. */
};

/* Shares of an area are in percent. */
enum {
    PART_MIN = 3,        /* A part with less of the logo than this is too small to show a mark. */
    FIELD_SPAN_MIN = 50, /* A field must span this much of its part to hold a mark. */
    MARK_MIN = 2,        /* A mark covers at least this much of its part. */
    BADGE_FILL_MIN = 68, /* A badge fills at least this much of its bounds. A disc fills 78. */
    BADGE_MARK_MIN = 6,  /* A badge's mark covers this much of it, unless the badge is a card. */
    CARD_FILL_MIN = 90,  /* A card fills at least this much of its bounds. */
    SYMMETRIC_MIN = 95,  /* This much of a part must be symmetrical for it to count as a badge. */
    WHOLE_LOGO_MIN = 97, /* A part with this much of the logo counts as all of it. */
};

enum { SOLID_COVERAGE = UINT8_MAX / 2 + 1 }; /* Parts consist of pixels with this much coverage. */

/* The widths are shares of the burning logo's height, which is at most that of the stage. */
static const float OUTLINE_WIDTH = 0.035f;
static const float SEAM_WIDTH = 0.022f;
static const float STAGE_ASPECT = 2.5f;

/* A logo cut out of a white image keeps a pale fringe, up to two pixels deep. */
static const float FRINGE_WIDTH = 2.5f;

struct engraver {
    const struct raster *raster;
    struct map_tools tools;
    uint8_t *coverage;
    int logo_area;
    float logo_height; /* The height in pixels is raised for a wide logo, which burns smaller. */

    bool *selected; /* Each pass marks here the pixels that it works on. */
    bool *features;
    int *parts, *fields;
    int *nearest_outside, *nearest;
    uint8_t *contrast, *mark;
};

/* A pixel is flat if it is covered, and no covered neighbour differs by more than `limit`. */
static bool is_flat(const struct engraver *engraver, int at, int limit)
{
    const struct rgba *pixels = engraver->raster->pixels;
    struct rect window = window_around(&engraver->tools, at, 1);

    if (engraver->coverage[at] < SOLID_COVERAGE)
        return false;
    for (int y = window.y; y < window.y + window.height; y++) {
        for (int x = window.x; x < window.x + window.width; x++) {
            int other = y * engraver->tools.width + x;

            if (engraver->coverage[other] >= SOLID_COVERAGE &&
                colour_distance(pixels[at], pixels[other]) > limit)
                return false;
        }
    }
    return true;
}

static struct region find_field(struct engraver *engraver, struct region part)
{
    struct region largest = {0};

    for (int at = 0; at < engraver->tools.count; at++)
        engraver->selected[at] =
            engraver->parts[at] == part.label && is_flat(engraver, at, FLAT_MAX);
    for (int at = 0; at < engraver->tools.count; at++) {
        struct region field =
            flood_fill(&engraver->tools, engraver->selected, at, engraver->fields);

        if (field.area > largest.area)
            largest = field;
    }
    return largest;
}

/* Each pixel is compared with the nearest one of the field, which follows any gradient. */
static void find_mark(struct engraver *engraver, struct region part, struct region field)
{
    const struct rgba *pixels = engraver->raster->pixels;

    for (int at = 0; at < engraver->tools.count; at++)
        engraver->selected[at] = engraver->fields[at] == field.label;
    find_nearest_sources(&engraver->tools, engraver->selected, engraver->nearest);

    /* The outermost pixels are mixed with the ground, and are no mark. */
    for (int at = 0; at < engraver->tools.count; at++) {
        bool is_inside =
            engraver->parts[at] == part.label &&
            distance_to_nearest(&engraver->tools, engraver->nearest_outside, at) > FRINGE_WIDTH;

        engraver->contrast[at] =
            is_inside ? (uint8_t)colour_distance(pixels[at], pixels[engraver->nearest[at]]) : 0;
    }
    contrast_to_coverage(&engraver->tools, engraver->contrast, FIELD_NOISE, engraver->mark);
}

/* Selects the pixels of one row or column that have the field on both sides of them. */
static void select_span(struct engraver *engraver, int label, int first, int stride, int count)
{
    int last = first + (count - 1) * stride;

    while (first <= last && engraver->fields[first] != label)
        first += stride;
    while (last > first && engraver->fields[last] != label)
        last -= stride;
    for (int at = first; at <= last; at += stride)
        engraver->selected[at] = true;
}

/* Returns the area of the mark that the field encloses, or 0 if the field spans too little. */
static int select_enclosed(struct engraver *engraver, struct region part, struct region field)
{
    int width = engraver->tools.width, spanned = 0, marked = 0;
    struct rect bounds = field.bounds;

    for (int y = bounds.y; y < bounds.y + bounds.height; y++)
        select_span(engraver, field.label, y * width + bounds.x, 1, bounds.width);
    for (int x = bounds.x; x < bounds.x + bounds.width; x++)
        select_span(engraver, field.label, bounds.y * width + x, width, bounds.height);
    for (int at = 0; at < engraver->tools.count; at++) {
        if (engraver->selected[at] && engraver->parts[at] == part.label) {
            spanned++;
            marked += engraver->contrast[at] >= DISTINCT_MIN;
        }
    }
    return 100 * spanned >= FIELD_SPAN_MIN * part.area ? marked : 0;
}

/* A pixel touches a part if it lies in it, or in the soft edge just outside it. */
static bool touches(const struct engraver *engraver, struct region part, int at)
{
    struct rect window = window_around(&engraver->tools, at, 2);

    if (engraver->parts[at] || !engraver->coverage[at])
        return engraver->parts[at] == part.label;
    for (int y = window.y; y < window.y + window.height; y++)
        for (int x = window.x; x < window.x + window.width; x++)
            if (engraver->parts[y * engraver->tools.width + x] == part.label)
                return true;
    return false;
}

static void burn_only_the_mark(struct engraver *engraver, struct region part)
{
    bool is_whole_logo = 100 * part.area >= WHOLE_LOGO_MIN * engraver->logo_area;
    float outline = is_whole_logo ? -1 : OUTLINE_WIDTH * engraver->logo_height + 1;

    for (int at = 0; at < engraver->tools.count; at++) {
        if (!touches(engraver, part, at))
            continue;

        float depth = distance_to_nearest(&engraver->tools, engraver->nearest_outside, at);
        int in_outline = (int)(engraver->coverage[at] * clamp_float(outline - depth, 0, 1));
        engraver->coverage[at] = (uint8_t)max_int(in_outline, engraver->mark[at]);
    }
}

static void cut_out_the_mark(struct engraver *engraver)
{
    for (int at = 0; at < engraver->tools.count; at++)
        if (engraver->selected[at])
            engraver->coverage[at] =
                (uint8_t)min_int(engraver->coverage[at], UINT8_MAX - engraver->mark[at]);
}

static bool is_symmetric(const struct engraver *engraver, struct region part)
{
    struct rect bounds = part.bounds;
    int mirrored = 0;

    for (int y = bounds.y; y < bounds.y + bounds.height; y++) {
        const int *row = &engraver->parts[y * engraver->tools.width + bounds.x];

        for (int x = 0; x < bounds.width; x++)
            mirrored += row[x] == part.label && row[bounds.width - 1 - x] == part.label;
    }
    return 100 * mirrored >= SYMMETRIC_MIN * part.area;
}

static bool has_face(struct engraver *engraver, struct region part)
{
    for (int at = 0; at < engraver->tools.count; at++)
        engraver->features[at] = engraver->mark[at] >= SOLID_COVERAGE;
    return face_recognise(&engraver->tools, part, engraver->features, engraver->nearest);
}

/* Returns whether the part has a mark. */
static bool engrave_part(struct engraver *engraver, struct region part)
{
    struct region field = find_field(engraver, part);

    if (!field.area)
        return false;
    find_mark(engraver, part, field);

    int mark_percent = 100 * select_enclosed(engraver, part, field) / part.area;
    int fill_percent = 100 * part.area / max_int(part.bounds.width * part.bounds.height, 1);
    if (mark_percent < MARK_MIN)
        return false;
    if (fill_percent >= (mark_percent >= BADGE_MARK_MIN ? BADGE_FILL_MIN : CARD_FILL_MIN) &&
        is_symmetric(engraver, part) && !has_face(engraver, part))
        burn_only_the_mark(engraver, part);
    else
        cut_out_the_mark(engraver);
    return true;
}

/* Seams keep away from the edges of what burns, where they would only fray thin strokes. */
static void cut_seams(struct engraver *engraver)
{
    const struct map_tools *tools = &engraver->tools;
    float half_width = SEAM_WIDTH * engraver->logo_height / 2;

    for (int at = 0; at < tools->count; at++)
        engraver->selected[at] = engraver->coverage[at] < SOLID_COVERAGE;
    find_nearest_sources(tools, engraver->selected, engraver->nearest_outside);
    for (int at = 0; at < tools->count; at++)
        engraver->selected[at] =
            distance_to_nearest(tools, engraver->nearest_outside, at) > 3 + half_width &&
            !is_flat(engraver, at, DISTINCT_MIN);
    find_nearest_sources(tools, engraver->selected, engraver->nearest);
    for (int at = 0; at < tools->count; at++) {
        float kept = distance_to_nearest(tools, engraver->nearest, at) + 1 - half_width;

        engraver->coverage[at] = (uint8_t)(engraver->coverage[at] * clamp_float(kept, 0, 1));
    }
}

/* Returns whether any part has a mark. */
static bool engrave_parts(struct engraver *engraver)
{
    const struct map_tools *tools = &engraver->tools;
    struct region large[100 / PART_MIN];
    struct rect bounds = {0};
    int count = 0;
    bool has_mark = false;

    engraver->logo_area = 0;
    for (int at = 0; at < tools->count; at++) {
        engraver->parts[at] = engraver->fields[at] = 0;
        engraver->selected[at] = engraver->coverage[at] >= SOLID_COVERAGE;
        engraver->logo_area += engraver->selected[at];
    }
    for (int at = 0; at < tools->count; at++) {
        struct region part = flood_fill(tools, engraver->selected, at, engraver->parts);

        bounds = rect_union(bounds, part.bounds);
        if (part.area && 100 * part.area >= PART_MIN * engraver->logo_area)
            large[count++] = part;
    }
    engraver->logo_height = fmaxf(bounds.height, bounds.width / STAGE_ASPECT);

    /* A badge may touch the image's border, which then has to count as the outside. */
    for (int at = 0; at < tools->count; at++) {
        struct rect window = window_around(tools, at, 1);

        engraver->selected[at] = !engraver->parts[at] || window.width * window.height < 9;
    }
    find_nearest_sources(tools, engraver->selected, engraver->nearest_outside);
    for (int i = 0; i < count; i++)
        has_mark |= engrave_part(engraver, large[i]);
    return has_mark;
}

/* An image whose ground is a gradient is one large badge. */
static bool engrave_as_one_badge(struct engraver *engraver, uint8_t *spare)
{
    uint8_t *coverage = engraver->coverage;

    engraver->coverage = memset(spare, UINT8_MAX, (size_t)engraver->tools.count);
    bool has_mark = engrave_parts(engraver);
    engraver->coverage = coverage;
    if (has_mark)
        memcpy(coverage, spare, (size_t)engraver->tools.count);
    return has_mark;
}

bool emblem_engrave(const struct raster *raster, struct ground ground, uint8_t *coverage)
{
    struct engraver engraver = {.raster = raster};
    struct map_tools *tools = &engraver.tools;

    map_tools_init(tools, raster->width, raster->height);
    engraver.coverage = coverage;
    engraver.selected = map_create(tools, sizeof *engraver.selected);
    engraver.features = map_create(tools, sizeof *engraver.features);
    engraver.parts = map_create(tools, sizeof *engraver.parts);
    engraver.fields = map_create(tools, sizeof *engraver.fields);
    engraver.nearest_outside = map_create(tools, sizeof *engraver.nearest_outside);
    engraver.nearest = map_create(tools, sizeof *engraver.nearest);
    engraver.contrast = map_create(tools, sizeof *engraver.contrast);
    engraver.mark = map_create(tools, sizeof *engraver.mark);
    uint8_t *spare = map_create(tools, sizeof *spare);

    if (!tools->is_out_of_memory) {
        if (ground.kind != GROUND_UNEVEN || !engrave_as_one_badge(&engraver, spare))
            engrave_parts(&engraver);
        cut_seams(&engraver);
    }
    map_tools_finish(tools);
    return !tools->is_out_of_memory;
}
