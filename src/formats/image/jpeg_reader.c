#include "formats/image/jpeg_reader.h"

#include <inttypes.h>
#include <setjmp.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

#include "base/log.h"
#include "formats/bytes.h"
#include "formats/image/available_memory.h"

enum {
    /* Encoders write about ten scans. Thousands fit into a small file, and would take minutes. */
    SCANS_MAX = 100,
    MEGABYTE = 1 << 20,
    EXIF_MARKER = JPEG_APP0 + 1,
    EXIF_ENTRY_SIZE = 12,
    EXIF_ORIENTATION_TAG = 0x112,
};

struct jpeg_decoder {
    /* libjpeg's state comes first, so that its callbacks can find the rest. */
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    const struct image_source *source;
    jmp_buf failure;
};

/* These moves set the stored pixels upright. The transposition comes first. */
struct orientation {
    bool transpose, flip_x, flip_y;
};

/* The index is the value of EXIF's tag, where 1 means upright. */
static const struct orientation orientations[] = {
    [2] = {.flip_x = true},
    [3] = {.flip_x = true, .flip_y = true},
    [4] = {.flip_y = true},
    [5] = {.transpose = true},
    [6] = {.transpose = true, .flip_x = true},
    [7] = {.transpose = true, .flip_x = true, .flip_y = true},
    [8] = {.transpose = true, .flip_y = true},
};

static void on_error(j_common_ptr jpeg)
{
    struct jpeg_decoder *decoder = (struct jpeg_decoder *)jpeg;
    char cause[JMSG_LENGTH_MAX];

    jpeg->err->format_message(jpeg, cause);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY || jpeg->err->msg_code == JERR_NO_BACKING_STORE)
        image_report_no_memory(decoder->source);
    else
        image_report_damage(decoder->source, cause);
    longjmp(decoder->failure, 1);
}

/* Where data is missing, libjpeg only warns and paints the rest grey. */
static void on_message(j_common_ptr jpeg, int level)
{
    (void)level;
    if (jpeg->err->msg_code == JWRN_JPEG_EOF || jpeg->err->msg_code == JWRN_HIT_MARKER)
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    struct jpeg_decoder *decoder = (struct jpeg_decoder *)jpeg;

    if (decoder->jpeg.input_scan_number > SCANS_MAX) {
        image_report_damage(decoder->source, "too many scans");
        longjmp(decoder->failure, 1);
    }
}

/* EXIF data is a TIFF file: a byte order, the offset of a directory, and there a list of tags. */
static uint32_t find_orientation_tag(struct bytes tiff)
{
    enum byte_order order = bytes_match(tiff, 0, "MM") ? ORDER_BIG_ENDIAN : ORDER_LITTLE_ENDIAN;
    struct bytes directory = bytes_from(tiff, bytes_number(tiff, 4, 4, order));
    uint32_t count = bytes_number(directory, 0, 2, order);

    for (size_t i = 0; i < count; i++) {
        struct bytes entry = bytes_from(directory, 2 + i * EXIF_ENTRY_SIZE);

        if (bytes_number(entry, 0, 2, order) == EXIF_ORIENTATION_TAG)
            return bytes_number(entry, 8, 2, order);
    }
    return 0;
}

static struct orientation find_orientation(j_decompress_ptr jpeg)
{
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        struct bytes segment = {.data = marker->data, .size = marker->data_length};

        if (!bytes_match(segment, 0, "Exif"))
            continue;

        uint32_t value = find_orientation_tag(bytes_from(segment, 6));
        if (value < COUNT(orientations))
            return orientations[value];
    }
    return orientations[1];
}

/* Adobe's programs, and most that follow them, store 255 for no ink and say so with a marker. */
static void cmyk_to_rgb(const uint8_t cmyk[4], bool inverted, uint8_t rgb[3])
{
    int invert = inverted ? 0 : UINT8_MAX;

    for (int channel = 0; channel < 3; channel++)
        rgb[channel] = (uint8_t)((cmyk[channel] ^ invert) * (cmyk[3] ^ invert) / UINT8_MAX);
}

static void store_row(j_decompress_ptr jpeg, const uint8_t *row, int row_number,
                      struct orientation orientation, struct image *image)
{
    for (int column = 0; column < (int)jpeg->output_width; column++) {
        int x = orientation.transpose ? row_number : column;
        int y = orientation.transpose ? column : row_number;

        if (orientation.flip_x)
            x = image->width - 1 - x;
        if (orientation.flip_y)
            y = image->height - 1 - y;

        const uint8_t *from = row + column * jpeg->output_components;
        uint8_t *to = image_address(image, x, y);
        if (jpeg->out_color_space == JCS_CMYK)
            cmyk_to_rgb(from, jpeg->saw_Adobe_marker, to);
        else
            memcpy(to, from, (size_t)image->channels);
    }
}

/*
 * A file with several scans, such as a progressive one, is held whole as DCT coefficients at any
 * scale. Linux would grant that memory even if it had too little, and then thrash or kill us.
 */
static bool check_memory(struct jpeg_decoder *decoder, const struct image *image)
{
    j_decompress_ptr jpeg = &decoder->jpeg;
    uint64_t needed = (uint64_t)image->width * image->height * image->channels;
    uint64_t available = available_memory();

    for (int i = 0; jpeg_has_multiple_scans(jpeg) && i < jpeg->num_components; i++)
        needed += (uint64_t)jpeg->comp_info[i].width_in_blocks *
                  jpeg->comp_info[i].height_in_blocks * sizeof(JBLOCK);
    if (needed <= available / 4)
        return true;
    return log_error("the %s %s needs %" PRIu64 " MB to decode, over a quarter of the %" PRIu64
                     " MB of memory available; shrink it with: convert FILE -auto-orient "
                     "-resize 1024x1024 logo.png (package imagemagick)",
                     decoder->source->kind, decoder->source->name,
                     (needed + MEGABYTE - 1) / MEGABYTE, available / MEGABYTE);
}

static bool decode(struct jpeg_decoder *decoder, struct image *image)
{
    j_decompress_ptr jpeg = &decoder->jpeg;

    jpeg_create_decompress(jpeg);
    jpeg->progress = &decoder->progress;
    jpeg_stdio_src(jpeg, decoder->source->file);
    jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    if (!image_check_size(decoder->source, jpeg->image_width, jpeg->image_height))
        return false;
    if (jpeg->out_color_space == JCS_UNKNOWN)
        return image_report_damage(decoder->source, "it is not grey, RGB or CMYK");

    while (jpeg->image_width > DECODED_SIDE_MAX * jpeg->scale_denom ||
           jpeg->image_height > DECODED_SIDE_MAX * jpeg->scale_denom)
        jpeg->scale_denom *= 2;
    jpeg_calc_output_dimensions(jpeg);

    struct orientation orientation = find_orientation(jpeg);
    image->width = (int)(orientation.transpose ? jpeg->output_height : jpeg->output_width);
    image->height = (int)(orientation.transpose ? jpeg->output_width : jpeg->output_height);
    image->channels = min_int(jpeg->output_components, 3);
    if (!check_memory(decoder, image) || !image_allocate(decoder->source, image))
        return false;

    jpeg_start_decompress(jpeg);
    for (int y = 0; y < (int)jpeg->output_height; y++) {
        uint8_t row[DECODED_SIDE_MAX * 4];

        jpeg_read_scanlines(jpeg, &(JSAMPROW){row}, 1);
        store_row(jpeg, row, y, orientation, image);
    }
    return true;
}

/* setjmp() gets a function of its own, because longjmp() leaves its caller's locals undefined. */
static bool try_decode(struct jpeg_decoder *decoder, struct image *image)
{
    if (setjmp(decoder->failure))
        return false;
    return decode(decoder, image);
}

bool jpeg_reader_decode(struct image_source *source, struct image *image)
{
    struct jpeg_decoder decoder = {.source = source, .progress.progress_monitor = on_progress};

    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = on_error;
    decoder.errors.emit_message = on_message;

    bool decoded = try_decode(&decoder, image);
    jpeg_destroy_decompress(&decoder.jpeg);
    return decoded;
}
