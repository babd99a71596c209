#include "show/readout.h"

#include <string.h>

#include "vga/bitmap_font.h"

enum { TOP = 8, PADDING = 5, LINE_HEIGHT = GLYPH_HEIGHT + 4, BAR_HEIGHT = 7, MIN_CONTRAST = 40 };

const struct readout readout_help = {
    .line_count = 13,
    .lines =
        {
            "Space, Enter   ignite, flare up",
            "Up, Down       choose a parameter",
            "Left, Right    change it (Shift: ten steps)",
            "Tab, 1-4       next scene, that scene",
            "C              next palette",
            "X              extinguish",
            "R              reset the parameters",
            "P              pause",
            "V              view heat, oxygen, fuel",
            "Click, drag    ignite and stir there",
            "Ctrl+Alt+Fn    switch VT",
            "H, F1          close this help",
            "Esc, Q         quit",
        },
};

struct inks readout_claim_inks(struct palette *palette)
{
    struct colour *colours = palette->colours;
    struct inks inks = {.paper = 0, .ink = PALETTE_SIZE - 1};

    for (int entry = 0; entry < PALETTE_SIZE; entry++) {
        if (colour_luma(colours[entry]) < colour_luma(colours[inks.paper]))
            inks.paper = (uint8_t)entry;
        if (colour_luma(colours[entry]) > colour_luma(colours[inks.ink]))
            inks.ink = (uint8_t)entry;
    }
    if (colour_luma(colours[inks.ink]) - colour_luma(colours[inks.paper]) < MIN_CONTRAST) {
        colours[inks.paper] = (struct colour){0, 0, 0};
        colours[inks.ink] = (struct colour){CHANNEL_MAX, CHANNEL_MAX, CHANNEL_MAX};
    }
    return inks;
}

static void fill(struct frame *frame, struct rect box, uint8_t index)
{
    for (int y = max_int(box.y, 0); y < min_int(box.y + box.height, FRAME_HEIGHT); y++) {
        for (int x = max_int(box.x, 0); x < min_int(box.x + box.width, FRAME_WIDTH); x++)
            frame->pixels[y][x] = index;
    }
}

static struct rect grow(struct rect box, int by)
{
    return (struct rect){box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
}

static void draw_bar(struct rect box, float share, struct inks inks, struct frame *frame)
{
    struct rect level = grow(box, -2);

    level.width = (int)(share * (float)level.width + 0.5f);
    fill(frame, box, inks.ink);
    fill(frame, grow(box, -1), inks.paper);
    fill(frame, level, inks.ink);
}

void readout_draw(const struct readout *readout, struct inks inks, struct frame *frame)
{
    int columns = 0;

    for (int line = 0; line < readout->line_count; line++)
        columns = max_int(columns, (int)strlen(readout->lines[line]));

    int width = columns * GLYPH_ADVANCE - 1;
    int rows = readout->line_count + readout->has_bar;
    struct rect text = {(FRAME_WIDTH - width) / 2, TOP + PADDING, width,
                        (rows - 1) * LINE_HEIGHT + GLYPH_HEIGHT};

    fill(frame, grow(text, PADDING), inks.paper);
    for (int line = 0; line < readout->line_count; line++)
        bitmap_font_draw(frame, text.x, text.y + line * LINE_HEIGHT, readout->lines[line],
                         inks.ink);
    if (readout->has_bar) {
        struct rect bar = {text.x, text.y + text.height - BAR_HEIGHT, width, BAR_HEIGHT};
        draw_bar(bar, readout->bar, inks, frame);
    }
}

void readout_draw_pointer(int x, int y, struct inks inks, struct frame *frame)
{
    struct rect across = {x - 2, y, 5, 1}, down = {x, y - 2, 1, 5};

    fill(frame, grow(across, 1), inks.paper);
    fill(frame, grow(down, 1), inks.paper);
    fill(frame, across, inks.ink);
    fill(frame, down, inks.ink);
}
