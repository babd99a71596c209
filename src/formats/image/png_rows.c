/*
 * An interlaced PNG stores seven passes over the image, one after another, so no row is complete
 * before the sixth. Each pass therefore gets a decoder of its own, which skips the passes before
 * it and then adds its pixels to each row. That inflates the file twice over, but needs memory for
 * only a few rows.
 *
 * libpng's simplified API decodes only whole images, and Debian 12's garbles 16-bit interlaced
 * ones.
 */
#include "formats/image/png_rows.h"

#include <png.h>
#include <stdlib.h>

struct pass_decoder {
    png_structp png;
    png_infop info;
    const struct image_source *source;
    off_t offset; /* The decoders share the file, so each keeps its own place in it. */
    bool is_out_of_memory;
};

struct png_rows {
    int pass_count;
    struct pass_decoder decoders[PNG_INTERLACE_ADAM7_PASSES];
};

/* libpng reports a lack of memory as it reports damage, so the difference is noted here. */
static void *allocate(png_structp png, png_alloc_size_t size)
{
    struct pass_decoder *decoder = png_get_mem_ptr(png);
    void *memory = malloc(size);

    decoder->is_out_of_memory |= !memory;
    return memory;
}

static void on_error(png_structp png, const char *cause)
{
    const struct pass_decoder *decoder = png_get_error_ptr(png);

    if (decoder->is_out_of_memory)
        image_report_no_memory(decoder->source);
    else
        image_report_damage(decoder->source, cause);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *warning)
{
    (void)png, (void)warning;
}

static void read_bytes(png_structp png, png_bytep bytes, size_t size)
{
    struct pass_decoder *decoder = png_get_io_ptr(png);
    FILE *file = decoder->source->file;

    if (fseeko(file, decoder->offset, SEEK_SET) != 0 || fread(bytes, 1, size, file) != size)
        png_error(png, "read error");
    decoder->offset += (off_t)size;
}

static bool create_decoder(struct pass_decoder *decoder, const struct image_source *source)
{
    decoder->source = source;
    decoder->png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, decoder, on_error,
                                            ignore_warning, decoder, allocate, NULL);
    decoder->info = png_create_info_struct(decoder->png);
    return decoder->info || image_report_no_memory(source);
}

/* Reads the header, which tells how many passes there are, and moves to the start of `pass`. */
static bool start_pass(struct png_rows *rows, int pass, struct image *shape)
{
    struct pass_decoder *decoder = &rows->decoders[pass];
    png_structp png = decoder->png;
    png_infop info = decoder->info;

    if (setjmp(png_jmpbuf(png)))
        return false;

    png_set_read_fn(png, decoder, read_bytes);
    /* libpng's size limit is lifted because ours has a clearer message. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Texts and colour profiles are skipped, since they may inflate to megabytes each. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);

    uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (!image_check_size(decoder->source, width, height))
        return false;

    png_set_expand(png);
    png_set_strip_16(png);
    rows->pass_count = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    *shape = (struct image){
        .width = (int)width, .height = (int)height, .channels = png_get_channels(png, info)};

    for (int skipped = 0; skipped < pass * shape->height; skipped++)
        png_read_row(png, NULL, NULL);
    return true;
}

struct png_rows *png_rows_open(const struct image_source *source, struct image *shape)
{
    struct png_rows *rows = calloc(1, sizeof *rows);

    if (!rows) {
        image_report_no_memory(source);
        return NULL;
    }
    for (int pass = 0; pass == 0 || pass < rows->pass_count; pass++) {
        if (!create_decoder(&rows->decoders[pass], source) || !start_pass(rows, pass, shape)) {
            png_rows_close(rows);
            return NULL;
        }
    }
    return rows;
}

static bool read_pass(png_structp png, struct image *strip)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    for (int y = 0; y < strip->height; y++)
        png_read_row(png, image_address(strip, 0, y), NULL);
    return true;
}

bool png_rows_read(struct png_rows *rows, struct image *strip)
{
    for (int pass = 0; pass < rows->pass_count; pass++)
        if (!read_pass(rows->decoders[pass].png, strip))
            return false;
    return true;
}

void png_rows_close(struct png_rows *rows)
{
    for (size_t i = 0; rows && i < COUNT(rows->decoders); i++)
        png_destroy_read_struct(&rows->decoders[i].png, &rows->decoders[i].info, NULL);
    free(rows);
}
