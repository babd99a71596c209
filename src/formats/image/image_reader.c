#include "formats/image/image_reader.h"

#include <stdlib.h>

#include "base/log.h"
#include "base/user_file.h"
#include "formats/bytes.h"
#include "formats/image/jpeg_reader.h"
#include "formats/image/png_reader.h"

/* An SVG may have a byte order mark, a declaration and comments before its root element. */
enum { SNIFFED_SIZE = 2048 };

#define WITH_IMAGEMAGICK "convert FILE logo.png (package imagemagick)"
#define WITH_RSVG "rsvg-convert -w 1024 FILE -o logo.png (package librsvg2-bin)"

/* These formats are recognised only in order to say how to convert them. */
static const struct other_format {
    const char *name;
    const char *signature;
    size_t signature_offset;
    const char *command;
} other_formats[] = {
    {.name = "a WebP",
     .signature = "WEBP",
     .signature_offset = 8,
     .command = "dwebp FILE -o logo.png (package webp)"},
    {.name = "an AVIF or HEIF",
     .signature = "ftyp",
     .signature_offset = 4,
     .command = WITH_IMAGEMAGICK},
    {.name = "a GIF", .signature = "GIF8", .command = WITH_IMAGEMAGICK},
    {.name = "a BMP", .signature = "BM", .command = WITH_IMAGEMAGICK},
    {.name = "a TIFF", .signature = "II*", .command = WITH_IMAGEMAGICK},
    {.name = "a TIFF", .signature = "MM", .command = WITH_IMAGEMAGICK},
    {.name = "a Photoshop",
     .signature = "8BPS",
     .command = "convert 'FILE[0]' logo.png (package imagemagick)"},
    {.name = "a PDF or Illustrator",
     .signature = "%PDF",
     .command = "pdftocairo -png -transp -singlefile FILE logo (package poppler-utils)"},
    {.name = "an EPS",
     .signature = "%!PS",
     .command = "gs -dEPSCrop -r300 -sDEVICE=pngalpha -o logo.png FILE (package ghostscript)"},
    {.name = "a compressed SVG or another gzip", .signature = "\x1f\x8b", .command = WITH_RSVG},
};

static const struct other_format svg = {.name = "an SVG", .command = WITH_RSVG};

static const struct other_format *find_other_format(struct bytes start)
{
    for (size_t i = 0; i < COUNT(other_formats); i++)
        if (bytes_match(start, other_formats[i].signature_offset, other_formats[i].signature))
            return &other_formats[i];
    return memmem(start.data, start.size, "<svg", 4) ? &svg : NULL;
}

static bool decode(struct image_source *source, struct image *image)
{
    uint8_t buffer[SNIFFED_SIZE];
    struct bytes start = {.data = buffer, .size = fread(buffer, 1, sizeof buffer, source->file)};

    rewind(source->file);
    if (bytes_match(start, 0, "\x89PNG"))
        return png_reader_decode(source, image);
    if (bytes_match(start, 0, "\xff\xd8"))
        return jpeg_reader_decode(source, image);

    const struct other_format *format = find_other_format(start);
    if (format)
        return log_error("the %s %s is %s file; make a PNG of it with: %s", source->kind,
                         source->name, format->name, format->command);
    return log_error("the %s %s is not a PNG or JPEG file; if it is a picture, try: %s",
                     source->kind, source->name, WITH_IMAGEMAGICK);
}

bool image_read(struct image_source source, struct image *image)
{
    struct image decoded = {0};

    if (!decode(&source, &decoded)) {
        free(decoded.bytes);
        return false;
    }
    *image = decoded;
    return true;
}

bool image_load(const char *kind, const char *path, struct image *image)
{
    FILE *file = user_file_open(kind, path, NULL);

    if (!file)
        return false;

    bool read = image_read((struct image_source){.file = file, .kind = kind, .name = path}, image);
    fclose(file);
    return read;
}
