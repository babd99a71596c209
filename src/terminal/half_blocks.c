#include "terminal/half_blocks.h"

#include <stdlib.h>
#include <string.h>

enum { UNKNOWN = -1 };

/* Each half holds a colour as 0xRRGGBB, or UNKNOWN. */
struct character_cell {
    int32_t upper, lower;
};

struct half_blocks {
    int columns, rows;
    struct scaler *scaler;
    struct canvas canvas;         /* The canvas has a pixel for each half of a cell. */
    struct character_cell *shown; /* The terminal shows these cells now. */
};

static void invalidate_rows(struct half_blocks *blocks, int rows)
{
    for (int i = 0; i < rows * blocks->columns; i++)
        blocks->shown[i].upper = UNKNOWN;
}

struct half_blocks *half_blocks_create(int columns, int rows, struct scaler_setup style)
{
    struct half_blocks *blocks = calloc(1, sizeof *blocks);
    size_t cells = (size_t)columns * (size_t)rows;

    if (!blocks)
        return NULL;
    blocks->columns = columns;
    blocks->rows = rows;
    style.width = columns;
    style.height = 2 * rows;
    style.pitch = (size_t)columns * sizeof(uint32_t);
    style.format = PIXELS_XRGB8888;
    style.simd = simd_best_path();
    blocks->scaler = scaler_create(&style);
    blocks->canvas.pixels = calloc(2 * cells, sizeof(uint32_t));
    blocks->shown = calloc(cells, sizeof *blocks->shown);
    if (!blocks->scaler || !blocks->canvas.pixels || !blocks->shown) {
        half_blocks_destroy(blocks);
        return NULL;
    }
    invalidate_rows(blocks, rows);
    return blocks;
}

void half_blocks_destroy(struct half_blocks *blocks)
{
    if (!blocks)
        return;
    scaler_destroy(blocks->scaler);
    free(blocks->canvas.pixels);
    free(blocks->shown);
    free(blocks);
}

/* `layer` is the SGR code of the foreground or the background. */
static void set_colour(int layer, int32_t colour, int32_t *current, FILE *stream)
{
    if (colour != *current)
        fprintf(stream, "\033[%d;2;%d;%d;%dm", layer, colour >> 16, colour >> 8 & 255,
                colour & 255);
    *current = colour;
}

/* `pen` holds the terminal's current foreground (upper) and background (lower) colours. */
static void draw_row(struct half_blocks *blocks, int row, struct character_cell *pen, FILE *stream)
{
    enum { FOREGROUND = 38, BACKGROUND = 48 };
    const int32_t *upper = (const int32_t *)blocks->canvas.pixels + 2 * row * blocks->columns;
    const int32_t *lower = upper + blocks->columns;
    struct character_cell *shown = blocks->shown + row * blocks->columns;
    int cursor = UNKNOWN;

    for (int column = 0; column < blocks->columns; column++) {
        struct character_cell cell = {upper[column] & 0xffffff, lower[column] & 0xffffff};
        if (cell.upper == shown[column].upper && cell.lower == shown[column].lower)
            continue;

        if (cursor != column)
            fprintf(stream, "\033[%d;%dH", row + 1, column + 1);
        set_colour(BACKGROUND, cell.lower, &pen->lower, stream);
        if (cell.upper != cell.lower)
            set_colour(FOREGROUND, cell.upper, &pen->upper, stream);
        fputs(cell.upper != cell.lower ? "▀" : " ", stream);
        shown[column] = cell;
        cursor = column + 1;
    }
}

void half_blocks_draw(struct half_blocks *blocks, const struct picture *picture, int text_rows,
                      FILE *stream)
{
    struct character_cell pen = {UNKNOWN, UNKNOWN};

    scaler_draw(blocks->scaler, picture, &blocks->canvas);
    invalidate_rows(blocks, min_int(text_rows, blocks->rows));
    for (int row = text_rows; row < blocks->rows; row++)
        draw_row(blocks, row, &pen, stream);
}

void half_blocks_print(const struct half_blocks *blocks, int row, const char *text, FILE *stream)
{
    int indent = max_int(blocks->columns - (int)strlen(text), 0) / 2;
    int rest = blocks->columns - indent;

    if (row < blocks->rows)
        fprintf(stream, "\033[%d;1H\033[97;48;2;0;0;0m%*s%-*.*s", row + 1, indent, "", rest, rest,
                text);
}

const struct scaler_setup *half_blocks_scaling(const struct half_blocks *blocks)
{
    return scaler_setup_of(blocks->scaler);
}
