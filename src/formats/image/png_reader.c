#include "formats/image/png_reader.h"

#include <png.h>

#include "base/log.h"

static void on_error(png_structp png, const char *cause)
{
    image_report_damage(png_get_error_ptr(png), cause);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *warning)
{
    (void)png, (void)warning;
}

/* The simplified API would be shorter, but Debian 12's garbles 16-bit interlaced files. */
static bool decode(const struct image_source *source, struct image *image, png_structp png,
                   png_infop info)
{
    if (setjmp(png_jmpbuf(png)))
        return false;

    png_init_io(png, source->file);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* Our limit has a clear message. */
    png_read_info(png, info);
    if (!image_check_size(source, png_get_image_width(png, info), png_get_image_height(png, info)))
        return false;

    png_set_expand(png);
    png_set_strip_16(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    image->width = (int)png_get_image_width(png, info);
    image->height = (int)png_get_image_height(png, info);
    image->channels = png_get_channels(png, info);
    if (!image_allocate(source, image))
        return false;
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->height; y++)
            png_read_row(png, image->bytes + y * png_get_rowbytes(png, info), NULL);
    return true;
}

bool png_reader_decode(struct image_source *source, struct image *image)
{
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, source, on_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    bool decoded = info ? decode(source, image, png, info) : log_error("out of memory");

    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}
