#include "sign/logo.h"

#include <math.h>
#include <stdlib.h>

#include "base/log.h"
#include "sign/logo_mask.h"
#include "vga/geometry.h"

enum { CELLS_MAX = 2 * VGA_WIDTH }; /* a side */

/* The shape's mean cover in square cells of the picture. */
struct logo {
    int width, height; /* in the picture's pixels */
    int cell_side, columns, rows;
    uint8_t cells[];
};

static int mean_cover(const struct silhouette *silhouette, int left, int top, int side)
{
    struct rect bounds = silhouette->bounds;
    int right = min_int(left + side, bounds.width), bottom = min_int(top + side, bounds.height);
    int sum = 0;

    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            sum += silhouette_cover(silhouette, bounds.x + x, bounds.y + y);
    return (int)lroundf((float)sum / ((right - left) * (bottom - top)));
}

static struct logo *reduce(const struct silhouette *silhouette)
{
    int width = silhouette->bounds.width, height = silhouette->bounds.height;
    int side = divide_up(max_int(width, height), CELLS_MAX);
    int columns = divide_up(width, side), rows = divide_up(height, side);
    struct logo *logo = malloc(sizeof *logo + (size_t)columns * rows);

    if (!logo) {
        log_error("out of memory");
        return NULL;
    }
    *logo = (struct logo){width, height, side, columns, rows};
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            logo->cells[row * columns + column] =
                (uint8_t)mean_cover(silhouette, column * side, row * side, side);
    return logo;
}

struct logo *logo_load(const char *path)
{
    struct image image;
    struct logo *logo = NULL;

    if (!image_load("logo", path, &image))
        return NULL;

    struct silhouette silhouette = silhouette_find(&image);
    if (silhouette.bounds.width)
        logo = reduce(&silhouette);
    else
        log_error("the logo %s is blank: it needs a shape on a plain or transparent ground", path);
    free(image.bytes);
    return logo;
}

void logo_destroy(struct logo *logo)
{
    free(logo);
}

float logo_aspect(const struct logo *logo)
{
    return (float)logo->width / logo->height;
}

static float overlap(int cell, float from, float to)
{
    return fminf(cell + 1, to) - fmaxf(cell, from);
}

/* The mean of the cells under pixel x, y of `area`, each weighted by how much of it lies there. */
static float resample(const struct logo *logo, struct rect area, int x, int y)
{
    float across = (float)logo->width / (logo->cell_side * area.width);
    float down = (float)logo->height / (logo->cell_side * area.height);
    float left = x * across, right = left + across, top = y * down, bottom = top + down;
    float sum = 0;

    for (int row = (int)top; row < bottom && row < logo->rows; row++)
        for (int column = (int)left; column < right && column < logo->columns; column++)
            sum += logo->cells[row * logo->columns + column] * overlap(row, top, bottom) *
                   overlap(column, left, right);
    return sum / (across * down);
}

static float strongest_around(float means[VGA_HEIGHT][VGA_WIDTH], struct rect area, int x, int y)
{
    float strongest = 0;

    for (int row = max_int(y - 1, 0); row <= min_int(y + 1, area.height - 1); row++)
        for (int column = max_int(x - 1, 0); column <= min_int(x + 1, area.width - 1); column++)
            strongest = fmaxf(strongest, means[row][column]);
    return strongest;
}

/*
 * Averaging alone would let a thin line fade away, so each pixel is measured against its strongest
 * neighbour. A line comes up to full cover, the edge of a broad shape stays soft, and a speck,
 * being fainter than the finest line, stays faint.
 */
void logo_draw(const struct logo *logo, struct rect area, struct stencil *stencil)
{
    float means[VGA_HEIGHT][VGA_WIDTH] = {0};
    float shrinkage = fminf((float)area.width / logo->width, (float)area.height / logo->height);
    float finest_line = UINT8_MAX * fminf(shrinkage / 2, 1);

    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            means[y][x] = resample(logo, area, x, y);
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            float full = fmaxf(strongest_around(means, area, x, y), finest_line);

            stencil->coverage[area.y + y][area.x + x] =
                (uint8_t)lroundf(UINT8_MAX * means[y][x] / full);
        }
    }
}
