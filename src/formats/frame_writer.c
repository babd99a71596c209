#include "formats/frame_writer.h"

#include <errno.h>
#include <gif_lib.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/atomic_file.h"
#include "base/log.h"

enum format { FORMAT_UNKNOWN, FORMAT_GIF, FORMAT_PNG, FORMAT_PPM, FORMAT_STREAM };

/* Viewers slow anything faster than 50 frames a second down to 10. */
enum { GIF_CENTISECONDS = 2 };

struct frame_writer {
    const char *path;
    enum format format;
    struct atomic_file draft;
    FILE *stream;
    GifFileType *gif;
    GifColorType colours[PALETTE_SIZE];
};

_Static_assert(sizeof(GifColorType) == 3, "the colour table is handed to libpng and fwrite too");

static enum format format_of(const char *path)
{
    const char *ending = strrchr(path, '.');

    if (!ending)
        return strcmp(path, "-") == 0 ? FORMAT_STREAM : FORMAT_UNKNOWN;
    if (strcasecmp(ending, ".gif") == 0)
        return FORMAT_GIF;
    if (strcasecmp(ending, ".png") == 0)
        return FORMAT_PNG;
    return strcasecmp(ending, ".ppm") == 0 ? FORMAT_PPM : FORMAT_UNKNOWN;
}

bool frame_writer_accepts(const char *path)
{
    if (format_of(path) == FORMAT_UNKNOWN)
        return log_error("--record: '%s' must end in .gif, .png or .ppm, or be - for stdout", path);
    if (format_of(path) == FORMAT_STREAM && isatty(STDOUT_FILENO))
        return log_error("--record - writes binary PPMs; pipe or redirect them");
    return true;
}

static bool fail(const struct frame_writer *writer)
{
    return log_error("cannot write %s: %s", writer->path, strerror(errno));
}

static int write_gif_bytes(GifFileType *gif, const GifByteType *bytes, int count)
{
    return (int)fwrite(bytes, 1, (size_t)count, gif->UserData);
}

static bool begin_gif(struct frame_writer *writer)
{
    static const GifByteType loop_for_ever[] = {1, 0, 0};
    GifFileType *gif = writer->gif = EGifOpen(writer->stream, write_gif_bytes, NULL);

    if (!gif)
        return false;
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, FRAME_WIDTH, FRAME_HEIGHT, 6, 0, NULL) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(gif, sizeof loop_for_ever, loop_for_ever) &&
           EGifPutExtensionTrailer(gif);
}

struct frame_writer *frame_writer_create(const char *path)
{
    struct frame_writer *writer = calloc(1, sizeof *writer);

    if (!writer) {
        log_error("out of memory");
        return NULL;
    }
    writer->format = format_of(path);
    writer->path = writer->format == FORMAT_STREAM ? "to stdout" : path;
    writer->stream =
        writer->format == FORMAT_STREAM ? stdout : atomic_file_open(&writer->draft, path);
    if (writer->stream && (writer->format != FORMAT_GIF || begin_gif(writer)))
        return writer;
    fail(writer);
    frame_writer_destroy(writer);
    return NULL;
}

static bool write_gif(struct frame_writer *writer, const struct frame *frame)
{
    static const GifByteType timing[] = {DISPOSE_DO_NOT << 2, GIF_CENTISECONDS, 0, 0};
    ColorMapObject map = {PALETTE_SIZE, 8, false, writer->colours};
    GifPixelType row[FRAME_WIDTH]; /* giflib writes to the rows that it is given */

    /* giflib 5.2.1 would leak the last frame's copy of the colours. */
    GifFreeMapObject(writer->gif->Image.ColorMap);
    writer->gif->Image.ColorMap = NULL;

    bool written = EGifPutExtension(writer->gif, GRAPHICS_EXT_FUNC_CODE, sizeof timing, timing) &&
                   EGifPutImageDesc(writer->gif, 0, 0, FRAME_WIDTH, FRAME_HEIGHT, false, &map);
    for (int y = 0; written && y < FRAME_HEIGHT; y++) {
        memcpy(row, frame->pixels[y], sizeof row);
        written = EGifPutLine(writer->gif, row, FRAME_WIDTH);
    }
    return written;
}

static bool write_png(struct frame_writer *writer, const struct frame *frame)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = FRAME_WIDTH,
                       .height = FRAME_HEIGHT,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .colormap_entries = PALETTE_SIZE};

    return png_image_write_to_stdio(&image, writer->stream, 0, frame, 0, writer->colours);
}

static bool write_ppm(struct frame_writer *writer, const struct frame *frame)
{
    GifColorType row[FRAME_WIDTH];

    fprintf(writer->stream, "P6\n%d %d\n255\n", FRAME_WIDTH, FRAME_HEIGHT);
    for (int y = 0; y < FRAME_HEIGHT; y++) {
        for (int x = 0; x < FRAME_WIDTH; x++)
            row[x] = writer->colours[frame->pixels[y][x]];
        fwrite(row, sizeof row, 1, writer->stream);
    }
    return fflush(writer->stream) == 0 && !ferror(writer->stream);
}

bool frame_writer_add(struct frame_writer *writer, const struct picture *picture, bool last)
{
    uint32_t colours[PALETTE_SIZE];

    dac_resolve(&picture->dac, colours);
    for (int i = 0; i < PALETTE_SIZE; i++)
        writer->colours[i] = (GifColorType){colours[i] >> 16, colours[i] >> 8, colours[i]};

    if (writer->format == FORMAT_GIF)
        return write_gif(writer, &picture->frame) || fail(writer);
    if (writer->format != FORMAT_STREAM && !last)
        return true;
    if (writer->format == FORMAT_PNG)
        return write_png(writer, &picture->frame) || fail(writer);
    return write_ppm(writer, &picture->frame) || fail(writer);
}

static void end_gif(struct frame_writer *writer)
{
    if (writer->gif)
        EGifCloseFile(writer->gif, NULL); /* a failed write shows in the stream */
    writer->gif = NULL;
}

bool frame_writer_commit(struct frame_writer *writer)
{
    end_gif(writer);
    return writer->format == FORMAT_STREAM || atomic_file_commit(&writer->draft) || fail(writer);
}

void frame_writer_destroy(struct frame_writer *writer)
{
    if (!writer)
        return;
    end_gif(writer);
    atomic_file_discard(&writer->draft);
    free(writer);
}
