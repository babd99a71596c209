/* Draws pictures in a terminal: each character cell is two 24-bit pixels, one above the other. */
#pragma once

#include <stdio.h>

#include "vga/scaler/scaler.h"

struct half_blocks;

/* `style` gives the mode, the rotation and the margin. Returns NULL when out of memory. */
struct half_blocks *half_blocks_create(int columns, int rows, struct scaler_setup style);
void half_blocks_destroy(struct half_blocks *blocks);

/* Writes only what has changed. The top `text_rows` are left to half_blocks_print(). */
void half_blocks_draw(struct half_blocks *blocks, const struct picture *picture, int text_rows,
                      FILE *stream);

/* Fills a row with centred ASCII. */
void half_blocks_print(const struct half_blocks *blocks, int row, const char *text, FILE *stream);

const struct scaler_setup *half_blocks_scaling(const struct half_blocks *blocks);
