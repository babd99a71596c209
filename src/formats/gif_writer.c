/*
 * A GIF's images are painted over one another, which keeps the file small: each image covers only
 * the rectangle that changed, and inside it the pixels that stayed the same are transparent, so
 * that a still background compresses to almost nothing. The first picture's colours are the global
 * colour table, and only a picture with other colours carries a table of its own.
 */
#include "formats/gif_writer.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

#include "vga/geometry.h"

struct gif_writer {
    GifFileType *gif;
    int64_t image_count;
    uint32_t global_colours[PALETTE_SIZE]; /* All colours here are 0x00RRGGBB. */
    uint32_t colours[PALETTE_SIZE];        /* The picture being written has these colours. */

    /* A viewer shows these colours after the last image. */
    uint32_t shown[FRAME_HEIGHT_MAX][FRAME_WIDTH_MAX];
};

static int write_bytes(GifFileType *gif, const GifByteType *bytes, int count)
{
    return (int)fwrite(bytes, 1, (size_t)count, gif->UserData);
}

struct gif_writer *gif_writer_create(FILE *stream)
{
    struct gif_writer *writer = calloc(1, sizeof *writer);

    if (!writer)
        return NULL;
    writer->gif = EGifOpen(stream, write_bytes, NULL);
    if (!writer->gif) {
        free(writer);
        return NULL;
    }
    /* No colour has all bits set, so every pixel of the first image counts as changed. */
    memset(writer->shown, 0xff, sizeof writer->shown);
    return writer;
}

static bool write_header(GifFileType *gif, const struct frame *frame,
                         const ColorMapObject *colour_table)
{
    static const GifByteType loop_for_ever[] = {1, 0, 0};

    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, frame->width, frame->height, 6, 0, colour_table) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(gif, sizeof loop_for_ever, loop_for_ever) &&
           EGifPutExtensionTrailer(gif);
}

struct change {
    struct rect area; /* The area is never empty, because an image must have a pixel. */
    int transparent;  /* No changed pixel has this index. It may be NO_TRANSPARENT_COLOR. */
};

static struct change find_change(const struct gif_writer *writer, const struct frame *frame)
{
    struct change change = {.transparent = NO_TRANSPARENT_COLOR};
    bool used[PALETTE_SIZE] = {false};

    for (int y = 0; y < frame->height; y++) {
        for (int x = 0; x < frame->width; x++) {
            if (writer->colours[frame->pixels[y][x]] == writer->shown[y][x])
                continue;
            used[frame->pixels[y][x]] = true;
            change.area = rect_union(change.area, (struct rect){x, y, 1, 1});
        }
    }
    if (!change.area.width)
        change.area = (struct rect){0, 0, 1, 1};
    for (int index = 0; index < PALETTE_SIZE && writer->image_count > 0; index++)
        if (!used[index])
            change.transparent = index;
    return change;
}

/* Rounds the time at which each image ends, not each delay, so that no error builds up. */
static int delay_in_centiseconds(int64_t image, int fps)
{
    return (int)((100 * (image + 1) + fps / 2) / fps - (100 * image + fps / 2) / fps);
}

static bool write_control_block(const struct gif_writer *writer, int transparent, int fps)
{
    GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_DO_NOT,
        .DelayTime = delay_in_centiseconds(writer->image_count, fps),
        .TransparentColor = transparent,
    };
    GifByteType bytes[4];

    EGifGCBToExtension(&control, bytes);
    return EGifPutExtension(writer->gif, GRAPHICS_EXT_FUNC_CODE, sizeof bytes, bytes);
}

static bool write_pixels(struct gif_writer *writer, const struct frame *frame, struct change change)
{
    struct rect area = change.area;

    for (int y = area.y; y < area.y + area.height; y++) {
        GifPixelType row[FRAME_WIDTH_MAX];

        for (int x = area.x; x < area.x + area.width; x++) {
            uint32_t colour = writer->colours[frame->pixels[y][x]];

            row[x] = frame->pixels[y][x];
            if (colour == writer->shown[y][x] && change.transparent != NO_TRANSPARENT_COLOR)
                row[x] = (GifPixelType)change.transparent;
            writer->shown[y][x] = colour;
        }
        if (!EGifPutLine(writer->gif, row + area.x, area.width))
            return false;
    }
    return true;
}

bool gif_writer_add(struct gif_writer *writer, const struct picture *picture, int fps)
{
    GifColorType entries[PALETTE_SIZE];
    ColorMapObject table = {.ColorCount = PALETTE_SIZE, .BitsPerPixel = 8, .Colors = entries};
    uint32_t *colours = writer->colours;

    dac_resolve(&picture->dac, colours);
    for (int i = 0; i < PALETTE_SIZE; i++)
        entries[i] = (GifColorType){colours[i] >> 16, colours[i] >> 8, colours[i]};
    if (writer->image_count == 0) {
        memcpy(writer->global_colours, colours, sizeof writer->global_colours);
        if (!write_header(writer->gif, &picture->frame, &table))
            return false;
    }

    /* giflib 5.2.1 would leak its copy of the last image's table. */
    GifFreeMapObject(writer->gif->Image.ColorMap);
    writer->gif->Image.ColorMap = NULL;

    struct change change = find_change(writer, &picture->frame);
    bool is_global = memcmp(colours, writer->global_colours, sizeof writer->global_colours) == 0;
    bool written = write_control_block(writer, change.transparent, fps) &&
                   EGifPutImageDesc(writer->gif, change.area.x, change.area.y, change.area.width,
                                    change.area.height, false, is_global ? NULL : &table) &&
                   write_pixels(writer, &picture->frame, change);
    writer->image_count++;
    return written;
}

void gif_writer_close(struct gif_writer *writer)
{
    if (writer)
        EGifCloseFile(writer->gif, NULL);
    free(writer);
}
