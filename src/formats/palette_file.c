#include "formats/palette_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/user_file.h"
#include "formats/palette_text.h"

enum {
    FILE_SIZE_MAX = 1 << 20,
    RAW_SIZE = 3 * PALETTE_SIZE,
    ACT_SIZE = RAW_SIZE + 4, /* Adobe adds a count and a transparent index, both big-endian */
    RIFF_COUNT_AT = 22,
    RIFF_COLOURS_AT = 24,
    DOS_END_OF_FILE = 0x1a,
};

struct contents {
    const char *name;
    const uint8_t *bytes;
    size_t size;
};

static bool has_at(struct contents file, size_t offset, const char *mark)
{
    return file.size >= offset + strlen(mark) &&
           memcmp(file.bytes + offset, mark, strlen(mark)) == 0;
}

static void take_colours(struct colour_list *list, const uint8_t *bytes, size_t count,
                         size_t stride)
{
    for (; list->count < count; bytes += stride)
        list->colours[list->count++] = (struct colour){bytes[0], bytes[1], bytes[2]};
}

static bool fits_six_bits(const struct colour_list *list)
{
    int bits = 0;

    for (size_t i = 0; i < list->count; i++)
        bits |= list->colours[i].red | list->colours[i].green | list->colours[i].blue;
    return bits <= CHANNEL_MAX;
}

static void drop_low_bits(struct colour_list *list)
{
    for (struct colour *colour = list->colours; colour < list->colours + list->count; colour++)
        *colour = (struct colour){colour->red >> 2, colour->green >> 2, colour->blue >> 2};
}

static bool read_raw(struct contents file, struct colour_list *list)
{
    size_t count = file.size == ACT_SIZE ? file.bytes[RAW_SIZE] << 8 | file.bytes[RAW_SIZE + 1] : 0;

    if (count == 0 || count == UINT16_MAX)
        count = PALETTE_SIZE;
    if (count > PALETTE_SIZE)
        return log_error("%s: the count at its end says %zu colours, but there is room for 256",
                         file.name, count);
    take_colours(list, file.bytes, count, 3);
    if (!fits_six_bits(list))
        drop_low_bits(list);
    return true;
}

/* Microsoft's kind of .pal: a little-endian count, then red, green, blue and flags. */
static bool read_riff(struct contents file, struct colour_list *list)
{
    if (file.size < RIFF_COLOURS_AT)
        return log_error("%s: this RIFF palette ends inside its header", file.name);

    size_t count = file.bytes[RIFF_COUNT_AT] | file.bytes[RIFF_COUNT_AT + 1] << 8;
    if (file.size < RIFF_COLOURS_AT + 4 * count)
        return log_error("%s: this RIFF palette ends before its %zu colours do", file.name, count);
    take_colours(list, file.bytes + RIFF_COLOURS_AT, count, 4);
    drop_low_bits(list);
    return true;
}

static struct contents without_text_marks(struct contents file)
{
    if (has_at(file, 0, "\xef\xbb\xbf")) {
        file.bytes += 3;
        file.size -= 3;
    }
    if (file.size && file.bytes[file.size - 1] == DOS_END_OF_FILE)
        file.size--;
    return file;
}

static bool has_control_bytes(struct contents file)
{
    for (const uint8_t *byte = file.bytes; byte < file.bytes + file.size; byte++)
        if (*byte < ' ' && *byte != '\t' && *byte != '\r' && *byte != '\n')
            return true;
    return false;
}

static bool is_lines_of_ascii(const char *text)
{
    for (const char *character = text; *character; character++)
        if (*character & 0x80)
            return false;
    return strpbrk(text, "\r\n") != NULL;
}

/* Size alone does not tell: 96 hex colours with CRLF are 768 bytes too. */
static bool read_colours(struct contents file, char *text, struct colour_list *list)
{
    struct contents plain = without_text_marks(file);
    bool is_binary = has_control_bytes(plain);

    memcpy(text, plain.bytes, plain.size);
    text[plain.size] = '\0';

    if (has_at(file, 0, "RIFF") && has_at(file, 8, "PAL data"))
        return read_riff(file, list);
    if (has_at(file, 0, "\x89PNG") || has_at(file, 0, "GIF8"))
        return log_error("%s is a picture, not a palette; export its colours as .gpl", file.name);
    if ((file.size == RAW_SIZE || file.size == ACT_SIZE) &&
        (is_binary || !(is_lines_of_ascii(text) || palette_text_recognise(text))))
        return read_raw(file, list);
    if (has_at(file, 0, "\xff\xfe") || has_at(file, 0, "\xfe\xff"))
        return log_error("%s seems to be UTF-16; save it as UTF-8", file.name);
    if (is_binary)
        return log_error("%s is not text, and has %zu bytes where a raw palette has 768 or 772",
                         file.name, file.size);
    if (!palette_text_parse(file.name, text, list))
        return false;
    drop_low_bits(list);
    return true;
}

bool palette_file_parse(const char *name, const uint8_t *bytes, size_t size,
                        struct palette *palette)
{
    /* No format spends fewer than three bytes on a colour. */
    struct colour_list list = {.colours = calloc(size / 3 + 1, sizeof *list.colours)};
    char *text = malloc(size + 1);
    bool ok = list.colours && text ? read_colours((struct contents){name, bytes, size}, text, &list)
                                   : log_error("%s: out of memory", name);

    if (ok && list.count < 2)
        ok =
            log_error("%s: a palette needs at least 2 colours, and this has %zu", name, list.count);
    if (ok)
        palette_stretch(palette, list.colours, list.count, PALETTE_SIZE - 1);
    free(text);
    free(list.colours);
    return ok;
}

static bool read_and_parse(const char *path, FILE *file, size_t size, struct palette *palette)
{
    uint8_t *bytes = malloc(size);
    size_t got = bytes ? fread(bytes, 1, size, file) : 0;
    bool ok = bytes && !ferror(file)
                  ? palette_file_parse(path, bytes, got, palette)
                  : log_error("cannot read the palette %s: %s", path, strerror(errno));

    free(bytes);
    return ok;
}

bool palette_file_load(const char *path, struct palette *palette)
{
    off_t size;
    FILE *file = user_file_open("palette", path, &size);
    if (!file)
        return false;

    bool ok = size <= FILE_SIZE_MAX ? read_and_parse(path, file, (size_t)size, palette)
                                    : log_error("%s is over 1 MB, too large for a palette", path);
    fclose(file);
    return ok;
}
