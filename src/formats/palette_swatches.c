/*
 * Palette sites offer the same strip at one, eight or 32 pixels a swatch, and editors save grids,
 * sometimes with lines between the swatches. The scale is found for each axis alone. Identical
 * neighbouring columns (or rows) form a band. The thinnest band is one swatch wide, and a band that
 * is several times as wide is a colour that the palette repeats. A border, as a screenshot has, is
 * dropped first.
 *
 * The image may be too large to hold, and shrinking it would blend its colours. So it is read
 * twice: once to find the bands, and once to keep a pixel from each cell where two bands cross.
 */
#include "formats/palette_swatches.h"

#include <stdlib.h>

#include "base/log.h"
#include "formats/image/png_rows.h"

enum {
    /* A strip may be a smooth gradient. A grid with more swatches than a palette is a picture. */
    STRIP_SWATCHES_MAX = COLOUR_LIST_BASE_CAPACITY,
    GRID_SWATCHES_MAX = 2 * PALETTE_SIZE,
    /* A swatch is at least this many times as wide as a grid line. */
    SWATCH_TO_GRID_LINE = 4,
    /* A strip with lines round each swatch and a border round those has the most cells. */
    CELLS_MAX = 5 * (2 * STRIP_SWATCHES_MAX + 3),
};

struct band {
    int line; /* The band became this line of the cells. */
    int thickness;
};

/* A "line" is a column on the horizontal axis and a row on the vertical one. */
struct band_axis {
    const struct image *cells;
    bool is_vertical;
    int band_count;
    struct band bands[IMAGE_SIDE_MAX];
    int swatch_count;
    int swatches[IMAGE_SIDE_MAX]; /* Each swatch is given by its line of the cells. */
};

static bool refuse_picture(const char *name)
{
    return log_error("%s is a picture, not a strip or grid of plain swatches; make one with: "
                     "convert FILE -colors 16 -unique-colors palette.png (package imagemagick)",
                     name);
}

static bool pixels_equal(struct rgba a, struct rgba b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static struct rgba cell_at(const struct band_axis *axis, int line, int along)
{
    return axis->is_vertical ? image_pixel(axis->cells, along, line)
                             : image_pixel(axis->cells, line, along);
}

static bool lines_match(const struct band_axis *axis, int one, int other)
{
    for (int i = 0; i < (axis->is_vertical ? axis->cells->width : axis->cells->height); i++)
        if (!pixels_equal(cell_at(axis, one, i), cell_at(axis, other, i)))
            return false;
    return true;
}

static void add_line(struct band_axis *axis, bool starts_band)
{
    if (starts_band) {
        axis->bands[axis->band_count].line = axis->band_count;
        axis->band_count++;
    }
    axis->bands[axis->band_count - 1].thickness++;
}

static bool find_bands(const struct image_source *source, struct band_axis *across,
                       struct band_axis *down)
{
    struct image shape = {0};
    struct png_rows *rows = png_rows_open(source, &shape);
    struct image row = {.width = shape.width, .height = 1, .channels = shape.channels}, above = row;
    size_t row_size = (size_t)row.width * row.channels;
    bool starts_band[IMAGE_SIDE_MAX] = {true};
    bool read = rows && image_allocate(source, &row) && image_allocate(source, &above);

    for (int y = 0; read && y < shape.height; y++) {
        read = png_rows_read(rows, &row);

        bool is_new = y == 0 || memcmp(row.bytes, above.bytes, row_size) != 0;
        for (int x = 1; is_new && x < row.width; x++)
            starts_band[x] |= !pixels_equal(image_pixel(&row, x - 1, 0), image_pixel(&row, x, 0));
        add_line(down, is_new);
        memcpy(above.bytes, row.bytes, row_size);
    }
    for (int x = 0; x < shape.width; x++)
        add_line(across, starts_band[x]);
    free(row.bytes);
    free(above.bytes);
    png_rows_close(rows);
    return read;
}

/* The caller frees cells->bytes, also on failure. */
static bool read_cells(const struct image_source *source, const struct band_axis *across,
                       const struct band_axis *down, struct image *cells)
{
    if (across->band_count * down->band_count > CELLS_MAX)
        return refuse_picture(source->name);

    struct image row = {0};
    struct png_rows *rows = png_rows_open(source, &row);
    row.height = 1;
    *cells = (struct image){
        .width = across->band_count, .height = down->band_count, .channels = row.channels};

    bool read = rows && image_allocate(source, &row) && image_allocate(source, cells);
    for (int y = 0; read && y < cells->height; y++) {
        for (int left = down->bands[y].thickness; read && left > 0; left--)
            read = png_rows_read(rows, &row);
        for (int x = 0, start = 0; x < cells->width; start += across->bands[x++].thickness)
            memcpy(image_address(cells, x, y), image_address(&row, start, 0), (size_t)row.channels);
    }
    free(row.bytes);
    png_rows_close(rows);
    return read;
}

/*
 * Tells whether every second band from `first` on is the same thin line, between much wider bands.
 */
static bool has_grid_lines(const struct band_axis *axis, int first)
{
    const struct band *bands = axis->bands;

    if (axis->band_count < 3)
        return false;
    for (int i = 0; i < axis->band_count; i++) {
        if (i % 2 == first && !lines_match(axis, bands[first].line, bands[i].line))
            return false;
        if (i > 0 && bands[i % 2 == first ? i : i - 1].thickness * SWATCH_TO_GRID_LINE >
                         bands[i % 2 == first ? i - 1 : i].thickness)
            return false;
    }
    return true;
}

static void drop_grid_lines(struct band_axis *axis)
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

static bool ends_match(const struct band_axis *axis)
{
    return axis->band_count >= 3 && lines_match(axis, 0, axis->bands[axis->band_count - 1].line);
}

static bool has_border(const struct band_axis *across, const struct band_axis *down)
{
    const struct image *image = across->cells;
    struct rgba corner = image_pixel(image, 0, 0);
    int differing = 0;

    for (int x = 0; x < image->width; x++)
        differing += !pixels_equal(image_pixel(image, x, 0), corner);
    for (int y = 0; y < image->height; y++)
        differing += !pixels_equal(image_pixel(image, 0, y), corner);
    return !differing && ends_match(across) && ends_match(down);
}

static void drop_border(struct band_axis *axis)
{
    axis->band_count -= 2;
    memmove(axis->bands, axis->bands + 1, (size_t)axis->band_count * sizeof *axis->bands);
}

static void find_swatches(struct band_axis *axis)
{
    int thinnest = IMAGE_SIDE_MAX;

    drop_grid_lines(axis);
    for (int i = 0; i < axis->band_count; i++)
        thinnest = min_int(thinnest, axis->bands[i].thickness);

    /* Where the scale is no whole number, some swatches are a pixel wider: round down at 1.5. */
    for (int i = 0; i < axis->band_count; i++)
        for (int left = (axis->bands[i].thickness + (thinnest - 1) / 2) / thinnest; left > 0;
             left--)
            axis->swatches[axis->swatch_count++] = axis->bands[i].line;
}

static bool collect_swatches(const char *name, const struct band_axis *across,
                             const struct band_axis *down, struct colour_list *list)
{
    bool is_strip = across->swatch_count == 1 || down->swatch_count == 1;

    if (across->swatch_count * down->swatch_count >
        (is_strip ? STRIP_SWATCHES_MAX : GRID_SWATCHES_MAX))
        return refuse_picture(name);

    for (int row = 0; row < down->swatch_count; row++) {
        for (int column = 0; column < across->swatch_count; column++) {
            struct rgba pixel =
                image_pixel(across->cells, across->swatches[column], down->swatches[row]);

            /* The unused end of a grid's last row is transparent. */
            if (pixel.alpha)
                colour_list_add(list, (struct colour){pixel.red, pixel.green, pixel.blue});
        }
    }
    return true;
}

static bool read_swatches(const struct image_source *source, struct colour_list *list)
{
    struct band_axis *axes = calloc(2, sizeof *axes);
    struct image cells = {0};

    if (!axes)
        return image_report_no_memory(source);

    struct band_axis *across = &axes[0], *down = &axes[1];
    across->cells = down->cells = &cells;
    down->is_vertical = true;

    bool read = find_bands(source, across, down) && read_cells(source, across, down, &cells);
    if (read) {
        if (has_border(across, down)) {
            drop_border(across);
            drop_border(down);
        }
        find_swatches(across);
        find_swatches(down);
        read = collect_swatches(source->name, across, down, list);
    }
    free(cells.bytes);
    free(axes);
    return read;
}

bool palette_swatches_read(const char *name, struct bytes file, struct colour_list *list)
{
    /* The stream gets its own buffer, with room for the NUL that fmemopen() appends. */
    FILE *stream = fmemopen(NULL, file.size + 1, "w+b");

    if (!stream)
        return log_error("%s: out of memory", name);
    fwrite(file.data, 1, file.size, stream);

    struct image_source source = {.file = stream, .kind = "palette", .name = name};
    bool read = read_swatches(&source, list);
    fclose(stream);
    return read;
}
