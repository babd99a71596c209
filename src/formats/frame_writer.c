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

struct recorder {
    const char *path;
    enum format format;
    struct draft draft;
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

bool recorder_accepts(const char *path)
{
    if (format_of(path) == FORMAT_UNKNOWN)
        return log_error("--record: '%s' must end in .gif, .png or .ppm, or be - for stdout", path);
    if (format_of(path) == FORMAT_STREAM && isatty(STDOUT_FILENO))
        return log_error("--record - writes binary PPMs; pipe or redirect them");
    return true;
}

static bool fail(const struct recorder *recorder)
{
    return log_error("cannot write %s: %s", recorder->path, strerror(errno));
}

static int write_gif_bytes(GifFileType *gif, const GifByteType *bytes, int count)
{
    return (int)fwrite(bytes, 1, (size_t)count, gif->UserData);
}

static bool begin_gif(struct recorder *recorder)
{
    static const GifByteType loop_for_ever[] = {1, 0, 0};
    GifFileType *gif = recorder->gif = EGifOpen(recorder->stream, write_gif_bytes, NULL);

    if (!gif)
        return false;
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, FRAME_WIDTH, FRAME_HEIGHT, 6, 0, NULL) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(gif, sizeof loop_for_ever, loop_for_ever) &&
           EGifPutExtensionTrailer(gif);
}

struct recorder *recorder_create(const char *path)
{
    struct recorder *recorder = calloc(1, sizeof *recorder);

    if (!recorder) {
        log_error("out of memory");
        return NULL;
    }
    recorder->format = format_of(path);
    recorder->path = recorder->format == FORMAT_STREAM ? "to stdout" : path;
    recorder->stream =
        recorder->format == FORMAT_STREAM ? stdout : draft_open(&recorder->draft, path);
    if (recorder->stream && (recorder->format != FORMAT_GIF || begin_gif(recorder)))
        return recorder;
    fail(recorder);
    recorder_destroy(recorder);
    return NULL;
}

static bool write_gif(struct recorder *recorder, const struct frame *frame)
{
    static const GifByteType timing[] = {DISPOSE_DO_NOT << 2, GIF_CENTISECONDS, 0, 0};
    ColorMapObject map = {PALETTE_SIZE, 8, false, recorder->colours};
    GifPixelType row[FRAME_WIDTH]; /* giflib writes to the rows that it is given */

    /* giflib 5.2.1 would leak the last frame's copy of the colours. */
    GifFreeMapObject(recorder->gif->Image.ColorMap);
    recorder->gif->Image.ColorMap = NULL;

    bool written = EGifPutExtension(recorder->gif, GRAPHICS_EXT_FUNC_CODE, sizeof timing, timing) &&
                   EGifPutImageDesc(recorder->gif, 0, 0, FRAME_WIDTH, FRAME_HEIGHT, false, &map);
    for (int y = 0; written && y < FRAME_HEIGHT; y++) {
        memcpy(row, frame->pixels[y], sizeof row);
        written = EGifPutLine(recorder->gif, row, FRAME_WIDTH);
    }
    return written;
}

static bool write_png(struct recorder *recorder, const struct frame *frame)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = FRAME_WIDTH,
                       .height = FRAME_HEIGHT,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .colormap_entries = PALETTE_SIZE};

    return png_image_write_to_stdio(&image, recorder->stream, 0, frame, 0, recorder->colours);
}

static bool write_ppm(struct recorder *recorder, const struct frame *frame)
{
    GifColorType row[FRAME_WIDTH];

    fprintf(recorder->stream, "P6\n%d %d\n255\n", FRAME_WIDTH, FRAME_HEIGHT);
    for (int y = 0; y < FRAME_HEIGHT; y++) {
        for (int x = 0; x < FRAME_WIDTH; x++)
            row[x] = recorder->colours[frame->pixels[y][x]];
        fwrite(row, sizeof row, 1, recorder->stream);
    }
    return fflush(recorder->stream) == 0 && !ferror(recorder->stream);
}

bool recorder_add(struct recorder *recorder, const struct picture *picture, bool last)
{
    uint32_t colours[PALETTE_SIZE];

    dac_resolve(&picture->dac, colours);
    for (int i = 0; i < PALETTE_SIZE; i++)
        recorder->colours[i] = (GifColorType){colours[i] >> 16, colours[i] >> 8, colours[i]};

    if (recorder->format == FORMAT_GIF)
        return write_gif(recorder, &picture->frame) || fail(recorder);
    if (recorder->format != FORMAT_STREAM && !last)
        return true;
    if (recorder->format == FORMAT_PNG)
        return write_png(recorder, &picture->frame) || fail(recorder);
    return write_ppm(recorder, &picture->frame) || fail(recorder);
}

static void end_gif(struct recorder *recorder)
{
    if (recorder->gif)
        EGifCloseFile(recorder->gif, NULL); /* a failed write shows in the stream */
    recorder->gif = NULL;
}

bool recorder_commit(struct recorder *recorder)
{
    end_gif(recorder);
    return recorder->format == FORMAT_STREAM || draft_commit(&recorder->draft) || fail(recorder);
}

void recorder_destroy(struct recorder *recorder)
{
    if (!recorder)
        return;
    end_gif(recorder);
    draft_discard(&recorder->draft);
    free(recorder);
}
