#include "formats/image_reader.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/user_file.h"

static const struct {
    size_t offset;
    const char *mark, *name;
} other_formats[] = {
    {0, "\xff\xd8\xff", "a JPEG"},  {0, "GIF8", "a GIF"},
    {8, "WEBP", "a WebP"},          {0, "BM", "a BMP"},
    {0, "II*", "a TIFF"},           {0, "MM", "a TIFF"},
    {4, "ftyp", "an AVIF or HEIF"}, {0, "%PDF", "a PDF"},
    {0, "<svg", "an SVG"},          {0, "<?xml", "an SVG or XML"},
};

static bool check_signature(FILE *file, const char *path)
{
    uint8_t start[16] = {0};

    if (fread(start, 1, sizeof start, file) && png_sig_cmp(start, 0, sizeof start) == 0)
        return fseek(file, 0, SEEK_SET) == 0;
    for (size_t i = 0; i < COUNT(other_formats); i++) {
        const char *mark = other_formats[i].mark;

        if (memcmp(start + other_formats[i].offset, mark, strlen(mark)) == 0)
            return log_error("the logo %s is %s file; convert it to PNG", path,
                             other_formats[i].name);
    }
    return log_error("the logo %s is not a PNG file; convert it to PNG", path);
}

static void report_damage(png_structp png, const char *cause)
{
    log_error("the logo %s is damaged or cut short (%s); export it again",
              *(const char **)png_get_error_ptr(png), cause);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *warning)
{
    (void)png, (void)warning;
}

/* Not by the simplified API, which garbles 16-bit interlaced files in Debian 12's libpng. */
static bool decode(struct image *image, png_structp png, png_infop info, const char *path)
{
    if (setjmp(png_jmpbuf(png)))
        return false;

    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours has the better message */
    png_read_info(png, info);
    image->width = (int)png_get_image_width(png, info);
    image->height = (int)png_get_image_height(png, info);
    if (image->width > IMAGE_SIDE_MAX || image->height > IMAGE_SIDE_MAX)
        return log_error("the logo %s is %dx%d pixels; shrink it to at most %d a side", path,
                         image->width, image->height, IMAGE_SIDE_MAX);

    png_set_expand(png);
    png_set_strip_16(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    size_t row_size = png_get_rowbytes(png, info);
    image->channels = png_get_channels(png, info);
    image->bytes = calloc((size_t)image->height, row_size);
    if (!image->bytes)
        return log_error("too little memory for the logo %s; shrink it", path);
    for (int row = 0; row < passes * image->height; row++)
        png_read_row(png, image->bytes + row % image->height * row_size, NULL);
    return true;
}

static bool read_png(struct image *image, FILE *file, const char *path)
{
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &path, report_damage, ignore_warning);
    png_infop info = png_create_info_struct(png);

    png_init_io(png, file);

    bool ok = info ? decode(image, png, info, path) : log_error("out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

bool image_load(struct image *image, const char *path)
{
    FILE *file = user_file_open("logo", path, NULL);

    *image = (struct image){0};
    if (!file)
        return false;

    bool ok = check_signature(file, path) && read_png(image, file, path);
    fclose(file);
    if (!ok)
        free(image->bytes);
    return ok;
}
