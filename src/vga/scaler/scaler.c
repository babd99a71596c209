/*
 * The frame is taken in scan-out order, so its "rows" are columns on a sideways panel. Each row is
 * compared, a tile at a time, with what the canvas shows. The tiles that differ are expanded once
 * into a line that stays in the cache, and copied from there to every buffer line the row covers.
 */
#include "vga/scaler/scaler.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "vga/geometry.h"
#include "vga/scaler/placement.h"
#include "vga/scaler/scaler_kernels.h"

enum {
    CELLS_MAX = FRAME_WIDTH,
    SPANS_MAX = CELLS_MAX / TILE / 2,
    CACHEABLE_BYTES = 16 << 20, /* a larger buffer would only push itself out of any cache */
};

/* How the frame's pixels ("cells") lie along one axis of the buffer. */
struct axis {
    int cells;
    int first, stride;        /* cell i adds first + i * stride to an offset into the frame */
    int edges[CELLS_MAX + 1]; /* cell i covers edges[i] up to edges[i + 1] */
};

/* Cells `from` up to `to` of one row. */
struct span {
    int from, to;
};

struct scaler {
    struct scaler_setup setup;
    struct placement placement;
    const struct scaler_kernels *kernels;
    struct axis across;        /* its edges are in bytes */
    struct axis down;          /* its edges are in lines */
    int pixel_size, line_size; /* in bytes */
    int splashes;
    bool past_cache;
    uint8_t *line;
};

/* What one call of scaler_draw() works with. */
struct pass {
    const struct scaler *scaler;
    struct canvas *canvas;
    uint32_t colours[PALETTE_SIZE];
    bool recoloured;
    uint8_t spare[TILE][CELLS_MAX];
    int left, right, top, bottom; /* of what was written, in the units of the axes */
    size_t bytes;
};

static struct axis make_axis(int cells, int stride, int start, int length)
{
    struct axis axis = {.cells = cells, .stride = stride};

    /* The first pixel whose centre lies in the cell. */
    for (int cell = 0; cell <= cells; cell++)
        axis.edges[cell] = start + (2 * length * cell + cells - 1) / (2 * cells);
    return axis;
}

static struct axis mirrored(const struct axis *axis, int screen_length)
{
    struct axis mirror = {
        .cells = axis->cells, .first = (axis->cells - 1) * axis->stride, .stride = -axis->stride};

    for (int cell = 0; cell <= axis->cells; cell++)
        mirror.edges[cell] = screen_length - axis->edges[axis->cells - cell];
    return mirror;
}

static void lay_axes(struct scaler *scaler)
{
    const struct placement *placement = &scaler->placement;
    struct rect picture = placement->picture;
    struct axis x = make_axis(FRAME_WIDTH, 1, picture.x, picture.width);
    struct axis y = make_axis(FRAME_HEIGHT, FRAME_WIDTH, picture.y, picture.height);
    int rotation = scaler->setup.rotation;

    if (rotation == 180 || rotation == 270)
        x = mirrored(&x, placement->screen_width);
    if (rotation == 90 || rotation == 180)
        y = mirrored(&y, placement->screen_height);
    scaler->across = is_sideways(rotation) ? y : x;
    scaler->down = is_sideways(rotation) ? x : y;
}

struct scaler *scaler_create(const struct scaler_setup *setup)
{
    struct scaler *scaler = calloc(1, sizeof *scaler);
    if (!scaler)
        return NULL;

    scaler->setup = *setup;
    scaler->placement = place_picture(setup);
    scaler->kernels = SIMD_SELECT(scaler_kernels, setup->simd);
    scaler->pixel_size = setup->format == PIXELS_RGB565 ? 2 : 4;
    scaler->line_size = setup->width * scaler->pixel_size;
    scaler->past_cache = setup->pitch * setup->height > CACHEABLE_BYTES;
    lay_axes(scaler);

    int *edges = scaler->across.edges;
    for (int cell = 0; cell <= scaler->across.cells; cell++)
        edges[cell] *= scaler->pixel_size;
    for (int cell = 0; cell < scaler->across.cells; cell++)
        scaler->splashes =
            max_int(scaler->splashes, divide_up(edges[cell + 1] - edges[cell], SPLASH_BYTES));

    int room = scaler->line_size + scaler->splashes * SPLASH_BYTES;
    scaler->line = aligned_alloc(CACHE_LINE, (size_t)divide_up(room, CACHE_LINE) * CACHE_LINE);
    if (!scaler->line) {
        scaler_destroy(scaler);
        return NULL;
    }
    return scaler;
}

void scaler_destroy(struct scaler *scaler)
{
    if (scaler)
        free(scaler->line);
    free(scaler);
}

/* The pixel twice, so that both formats fill their runs with 32-bit words. */
static uint32_t rgb565_pair(uint32_t colour)
{
    uint32_t pixel = (colour >> 8 & 0xf800) | (colour >> 5 & 0x07e0) | (colour >> 3 & 0x001f);

    return pixel << 16 | pixel;
}

static void resolve_colours(struct pass *pass, const struct dac *dac)
{
    dac_resolve(dac, pass->colours);
    if (pass->scaler->setup.format == PIXELS_RGB565)
        for (int entry = 0; entry < PALETTE_SIZE; entry++)
            pass->colours[entry] = rgb565_pair(pass->colours[entry]);
    pass->recoloured = memcmp(pass->colours, pass->canvas->colours, sizeof pass->colours) != 0;
}

/* The row's indices in scan-out order. Sideways, they are fetched TILE rows at a time. */
static const uint8_t *fetch_row(struct pass *pass, const struct frame *frame, int row)
{
    const struct axis *across = &pass->scaler->across, *down = &pass->scaler->down;
    const uint8_t *first =
        (const uint8_t *)frame + down->first + row * down->stride + across->first;

    if (across->stride == 1)
        return first;
    if (across->stride == -1) {
        for (int cell = 0; cell < FRAME_WIDTH; cell++)
            pass->spare[row % TILE][cell] = first[-cell];
    } else if (row % TILE == 0) {
        int leftmost = down->stride > 0 ? 0 : TILE - 1;

        pass->scaler->kernels->transpose(pass->spare[leftmost], down->stride * CELLS_MAX,
                                         first - leftmost, across->stride, across->cells);
    }
    return pass->spare[row % TILE];
}

static inline bool tile_differs(const struct pass *pass, const uint8_t *wanted,
                                const uint8_t *shown)
{
    if (!pass->recoloured)
        return memcmp(wanted, shown, TILE) != 0;
    for (int cell = 0; cell < TILE; cell++)
        if (pass->colours[wanted[cell]] != pass->canvas->colours[shown[cell]])
            return true;
    return false;
}

static int find_changes(const struct pass *pass, const uint8_t *wanted, const uint8_t *shown,
                        struct span spans[SPANS_MAX])
{
    const struct axis *across = &pass->scaler->across;
    int count = 0;

    for (int cell = 0; cell < across->cells; cell += TILE) {
        int from = cell;

        while (cell < across->cells && tile_differs(pass, wanted + cell, shown + cell))
            cell += TILE;
        if (across->edges[cell] > across->edges[from])
            spans[count++] = (struct span){from, cell};
    }
    return count;
}

static void expand_span(const struct pass *pass, const uint8_t *indices, struct span span)
{
    const struct scaler *scaler = pass->scaler;

    scaler->kernels->expand(scaler->line, scaler->across.edges + span.from, indices + span.from,
                            span.to - span.from, pass->colours, scaler->splashes);
}

/* Copies bytes `from` up to `to` of the expanded line into line y of the buffer. */
static void write_bytes(struct pass *pass, int y, int from, int to)
{
    const struct scaler *scaler = pass->scaler;
    uint8_t *target = (uint8_t *)pass->canvas->pixels + (size_t)y * scaler->setup.pitch;

    scaler->kernels->copy_out(target + from, scaler->line + from, to - from, scaler->past_cache);
    pass->bytes += (size_t)(to - from);
    pass->left = min_int(pass->left, from);
    pass->right = max_int(pass->right, to);
    pass->top = min_int(pass->top, y);
    pass->bottom = y + 1;
}

static void update_row(struct pass *pass, int row, const uint8_t *wanted, const uint8_t *shown)
{
    const struct scaler *scaler = pass->scaler;
    const int *edges = scaler->across.edges;
    int top = scaler->down.edges[row], bottom = scaler->down.edges[row + 1];
    struct span spans[SPANS_MAX];
    int count = top < bottom ? find_changes(pass, wanted, shown, spans) : 0;

    for (int i = 0; i < count; i++)
        expand_span(pass, wanted, spans[i]);
    for (int y = top; y < bottom; y++)
        for (int i = 0; i < count; i++)
            write_bytes(pass, y, edges[spans[i].from], edges[spans[i].to]);
}

static void write_lines(struct pass *pass, int top, int bottom)
{
    for (int y = top; y < bottom; y++)
        write_bytes(pass, y, 0, pass->scaler->line_size);
}

/* Writes whole lines, with the borders beside them; the first and last row add those beyond. */
static void paint_row(struct pass *pass, int row, const uint8_t *wanted)
{
    const struct scaler *scaler = pass->scaler;
    const struct axis *across = &scaler->across, *down = &scaler->down;
    int picture_end = across->edges[across->cells];

    if (row == 0) {
        memset(scaler->line, 0, (size_t)scaler->line_size);
        write_lines(pass, 0, down->edges[0]);
    }
    expand_span(pass, wanted, (struct span){0, across->cells});
    memset(scaler->line + picture_end, 0, (size_t)(scaler->line_size - picture_end));
    write_lines(pass, down->edges[row], down->edges[row + 1]);
    if (row == down->cells - 1) {
        memset(scaler->line, 0, (size_t)scaler->line_size);
        write_lines(pass, down->edges[down->cells], scaler->setup.height);
    }
}

struct damage scaler_draw(struct scaler *scaler, const struct picture *picture,
                          struct canvas *canvas)
{
    struct pass pass = {.scaler = scaler, .canvas = canvas, .left = INT32_MAX, .top = INT32_MAX};

    resolve_colours(&pass, &picture->dac);
    for (int row = 0; row < scaler->down.cells; row++) {
        const uint8_t *wanted = fetch_row(&pass, &picture->frame, row);
        uint8_t *shown = canvas->indices + row * scaler->across.cells;

        if (canvas->drawn)
            update_row(&pass, row, wanted, shown);
        else
            paint_row(&pass, row, wanted);
        memcpy(shown, wanted, (size_t)scaler->across.cells);
    }
    atomic_thread_fence(memory_order_seq_cst);
    memcpy(canvas->colours, pass.colours, sizeof canvas->colours);
    canvas->drawn = true;

    if (!pass.bytes)
        return (struct damage){0};
    return (struct damage){
        .bounds = {pass.left / scaler->pixel_size, pass.top,
                   (pass.right - pass.left) / scaler->pixel_size, pass.bottom - pass.top},
        .bytes = pass.bytes,
    };
}

/* `position` is 0 to 1 on the screen. The result stays inside the last cell. */
static float locate_on_axis(float position, int screen_length, int start, int length, int cells)
{
    float cell = (position * screen_length - start) * cells / length;

    return clamp_float(cell, 0, cells - 0x1p-10f);
}

void scaler_panel_to_frame(const struct scaler *scaler, float across, float down, float *x,
                           float *y)
{
    const struct placement *placement = &scaler->placement;
    struct rect picture = placement->picture;

    for (int turned = 0; turned < scaler->setup.rotation; turned += 90) {
        float was_across = across;

        across = down;
        down = 1 - was_across;
    }
    *x = locate_on_axis(across, placement->screen_width, picture.x, picture.width, FRAME_WIDTH);
    *y = locate_on_axis(down, placement->screen_height, picture.y, picture.height, FRAME_HEIGHT);
}

float scaler_pixel_aspect(const struct scaler *scaler)
{
    return scaler->placement.pixel_aspect;
}
