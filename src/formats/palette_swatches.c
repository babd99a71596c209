/*
 * Palette sites offer the same strip at one, eight or 32 pixels a swatch, and editors save grids,
 * sometimes with lines between the swatches. The scale is found for each axis alone. Identical
 * neighbouring columns (or rows) form a band. The thinnest band is one swatch wide, and a band that
 * is several times as wide is a colour that the palette repeats. A border, as a screenshot has, is
 * dropped first.
 */
#include "formats/palette_swatches.h"

#include <stdlib.h>

#include "base/log.h"
#include "formats/image/image_reader.h"

enum {
    /* A strip may be a smooth gradient. A grid with more swatches than a palette is a picture. */
    STRIP_SWATCHES_MAX = COLOUR_LIST_BASE_CAPACITY,
    GRID_SWATCHES_MAX = 2 * PALETTE_SIZE,
    /* A swatch is at least this many times as wide as a grid line. */
    SWATCH_TO_GRID_LINE = 4,
};

struct band {
    int start, size; /* In pixels. */
};

/* A "line" is a column on the horizontal axis and a row on the vertical one. */
struct axis {
    const struct image *image;
    bool is_vertical;
    int band_count;
    struct band bands[IMAGE_SIDE_MAX];
    int swatch_count;
    int swatches[IMAGE_SIDE_MAX]; /* The first line of each swatch's band. */
};

static bool pixels_equal(struct rgba a, struct rgba b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static bool lines_match(const struct axis *axis, int one, int other)
{
    const struct image *image = axis->image;

    for (int i = 0; i < (axis->is_vertical ? image->width : image->height); i++) {
        struct rgba a = axis->is_vertical ? image_pixel(image, i, one) : image_pixel(image, one, i);
        struct rgba b =
            axis->is_vertical ? image_pixel(image, i, other) : image_pixel(image, other, i);

        if (!pixels_equal(a, b))
            return false;
    }
    return true;
}

static void find_bands(struct axis *axis)
{
    int lines = axis->is_vertical ? axis->image->height : axis->image->width;

    for (int line = 0; line < lines; line++) {
        if (line == 0 || !lines_match(axis, line - 1, line))
            axis->bands[axis->band_count++].start = line;
        axis->bands[axis->band_count - 1].size++;
    }
}

/* Whether every second band from `first` on is the same thin line, between much wider bands. */
static bool has_grid_lines(const struct axis *axis, int first)
{
    const struct band *bands = axis->bands;

    if (axis->band_count < 3)
        return false;
    for (int i = 0; i < axis->band_count; i++) {
        if (i % 2 == first && !lines_match(axis, bands[first].start, bands[i].start))
            return false;
        if (i > 0 && bands[i % 2 == first ? i : i - 1].size * SWATCH_TO_GRID_LINE >
                         bands[i % 2 == first ? i - 1 : i].size)
            return false;
    }
    return true;
}

static void drop_grid_lines(struct axis *axis)
{
    for (int first = 0; first < 2; first++) {
        int kept = 0;

        if (!has_grid_lines(axis, first))
            continue;
        for (int i = 1 - first; i < axis->band_count; i += 2)
            axis->bands[kept++] = axis->bands[i];
        axis->band_count = kept;
        return;
    }
}

static bool ends_match(const struct axis *axis)
{
    return axis->band_count >= 3 && lines_match(axis, 0, axis->bands[axis->band_count - 1].start);
}

static bool has_border(const struct axis *across, const struct axis *down)
{
    const struct image *image = across->image;
    struct rgba corner = image_pixel(image, 0, 0);
    int differing = 0;

    for (int x = 0; x < image->width; x++)
        differing += !pixels_equal(image_pixel(image, x, 0), corner);
    for (int y = 0; y < image->height; y++)
        differing += !pixels_equal(image_pixel(image, 0, y), corner);
    return !differing && ends_match(across) && ends_match(down);
}

static void drop_border(struct axis *axis)
{
    axis->band_count -= 2;
    memmove(axis->bands, axis->bands + 1, (size_t)axis->band_count * sizeof *axis->bands);
}

static void find_swatches(struct axis *axis)
{
    int thinnest = IMAGE_SIDE_MAX;

    drop_grid_lines(axis);
    for (int i = 0; i < axis->band_count; i++)
        thinnest = min_int(thinnest, axis->bands[i].size);

    /* Where the scale is no whole number, some swatches are a pixel wider: round down at 1.5. */
    for (int i = 0; i < axis->band_count; i++)
        for (int left = (axis->bands[i].size + (thinnest - 1) / 2) / thinnest; left > 0; left--)
            axis->swatches[axis->swatch_count++] = axis->bands[i].start;
}

static bool collect_swatches(const char *name, const struct axis *across, const struct axis *down,
                             struct colour_list *list)
{
    bool is_strip = across->swatch_count == 1 || down->swatch_count == 1;

    if (across->swatch_count * down->swatch_count >
        (is_strip ? STRIP_SWATCHES_MAX : GRID_SWATCHES_MAX))
        return log_error("%s is a picture, not a strip or grid of plain swatches; make one with: "
                         "convert FILE -colors 16 -unique-colors palette.png (package imagemagick)",
                         name);

    for (int row = 0; row < down->swatch_count; row++) {
        for (int column = 0; column < across->swatch_count; column++) {
            struct rgba pixel =
                image_pixel(across->image, across->swatches[column], down->swatches[row]);

            /* The unused end of a grid's last row is transparent. */
            if (pixel.alpha)
                colour_list_add(list, (struct colour){pixel.red, pixel.green, pixel.blue});
        }
    }
    return true;
}

static bool read_swatches(const char *name, const struct image *image, struct colour_list *list)
{
    struct axis *axes = calloc(2, sizeof *axes);

    if (!axes)
        return log_error("%s: out of memory", name);
    for (int i = 0; i < 2; i++) {
        axes[i].image = image;
        axes[i].is_vertical = i == 1;
        find_bands(&axes[i]);
    }

    bool is_bordered = has_border(&axes[0], &axes[1]);
    for (int i = 0; i < 2; i++) {
        if (is_bordered)
            drop_border(&axes[i]);
        find_swatches(&axes[i]);
    }

    bool collected = collect_swatches(name, &axes[0], &axes[1], list);
    free(axes);
    return collected;
}

bool palette_swatches_read(const char *name, struct bytes file, struct colour_list *list)
{
    /* The stream gets its own buffer, with room for the NUL that fmemopen() appends. */
    FILE *stream = fmemopen(NULL, file.size + 1, "w+b");
    struct image image = {0};

    if (!stream)
        return log_error("%s: out of memory", name);
    fwrite(file.data, 1, file.size, stream);
    rewind(stream);

    struct image_source source = {.file = stream, .kind = "palette", .name = name};
    bool read = image_read(source, &image) && read_swatches(name, &image, list);
    free(image.bytes);
    fclose(stream);
    return read;
}
