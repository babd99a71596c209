#include "formats/frame_writer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/atomic_file.h"
#include "base/features.h"
#include "base/log.h"
#include "formats/gif_writer.h"
#include "formats/png_writer.h"

enum format { FORMAT_UNKNOWN, FORMAT_GIF, FORMAT_PNG, FORMAT_PPM, FORMAT_STREAM };

struct frame_writer {
    const char *name; /* The name follows "cannot write" in messages. */
    enum format format;
    struct atomic_file file; /* FORMAT_STREAM has no file. */
    FILE *stream;            /* Writes go to the file's stream, or to stdout. */
    struct gif_writer *gif;  /* Only FORMAT_GIF has an encoder. */
};

static enum format format_of(const char *path)
{
    const char *extension = strrchr(path, '.');

    if (!extension)
        return strcmp(path, "-") == 0 ? FORMAT_STREAM : FORMAT_UNKNOWN;
    if (strcasecmp(extension, ".gif") == 0)
        return FORMAT_GIF;
    if (strcasecmp(extension, ".png") == 0)
        return FORMAT_PNG;
    return strcasecmp(extension, ".ppm") == 0 ? FORMAT_PPM : FORMAT_UNKNOWN;
}

bool frame_writer_accepts(const char *path)
{
    if (format_of(path) == FORMAT_UNKNOWN)
        return log_error("--record: '%s' must end in .gif, .png, .ppm or .wav, or be - for stdout",
                         path);
    if (format_of(path) == FORMAT_GIF || format_of(path) == FORMAT_PNG)
        return feature_require("IMAGES", "recording a GIF or a PNG");
    if (format_of(path) == FORMAT_STREAM && isatty(STDOUT_FILENO))
        return log_error("--record - writes binary PPMs; pipe or redirect them");
    return true;
}

static bool report_write_error(const struct frame_writer *writer)
{
    return log_error("cannot write %s: %s", writer->name, strerror(errno));
}

static bool open_output(struct frame_writer *writer, const char *path)
{
    if (writer->format == FORMAT_STREAM) {
        writer->name = "to stdout";
        writer->stream = stdout;
        return true;
    }
    writer->name = path;
    writer->stream = atomic_file_open(&writer->file, path);
    if (!writer->stream)
        return false;
    if (writer->format != FORMAT_GIF)
        return true;
    writer->gif = gif_writer_create(writer->stream);
    return writer->gif != NULL;
}

struct frame_writer *frame_writer_create(const char *path)
{
    struct frame_writer *writer = calloc(1, sizeof *writer);

    if (!writer) {
        log_error("out of memory");
        return NULL;
    }
    writer->format = format_of(path);
    if (!open_output(writer, path)) {
        report_write_error(writer);
        frame_writer_destroy(writer);
        return NULL;
    }
    return writer;
}

int frame_writer_fps_max(const struct frame_writer *writer)
{
    return writer->format == FORMAT_GIF ? GIF_FPS_MAX : 0;
}

static void resolve_colours(const struct dac *dac, uint8_t rgb[PALETTE_SIZE][3])
{
    uint32_t colours[PALETTE_SIZE];

    dac_resolve(dac, colours);
    for (int i = 0; i < PALETTE_SIZE; i++)
        for (int channel = 0; channel < 3; channel++)
            rgb[i][channel] = (uint8_t)(colours[i] >> (16 - 8 * channel));
}

static bool write_png(FILE *stream, const struct picture *picture)
{
    uint8_t colours[PALETTE_SIZE][3];

    resolve_colours(&picture->dac, colours);
    return png_writer_write(stream, &picture->frame, colours);
}

static bool write_ppm(FILE *stream, const struct picture *picture)
{
    uint8_t colours[PALETTE_SIZE][3], row[FRAME_WIDTH_MAX][3];

    resolve_colours(&picture->dac, colours);
    fprintf(stream, "P6\n%d %d\n255\n", picture->frame.width, picture->frame.height);
    for (int y = 0; y < picture->frame.height; y++) {
        for (int x = 0; x < picture->frame.width; x++)
            memcpy(row[x], colours[picture->frame.pixels[y][x]], sizeof row[x]);
        fwrite(row, sizeof row[0], (size_t)picture->frame.width, stream);
    }
    return fflush(stream) == 0 && !ferror(stream);
}

bool frame_writer_add(struct frame_writer *writer, const struct picture *picture, int fps,
                      bool last)
{
    bool written = true;

    if (writer->format == FORMAT_GIF)
        written = gif_writer_add(writer->gif, picture, fps);
    else if (writer->format == FORMAT_PNG && last)
        written = write_png(writer->stream, picture);
    else if (writer->format == FORMAT_STREAM || last)
        written = write_ppm(writer->stream, picture);
    return written || report_write_error(writer);
}

bool frame_writer_commit(struct frame_writer *writer)
{
    gif_writer_close(writer->gif);
    writer->gif = NULL;
    if (writer->format != FORMAT_STREAM && !atomic_file_commit(&writer->file))
        return report_write_error(writer);
    return true;
}

void frame_writer_destroy(struct frame_writer *writer)
{
    if (!writer)
        return;
    gif_writer_close(writer->gif);
    atomic_file_discard(&writer->file);
    free(writer);
}
