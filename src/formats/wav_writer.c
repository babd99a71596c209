#include "formats/wav_writer.h"

#include <errno.h>
#include <string.h>

#include "base/log.h"

enum { FORMAT_PCM = 1, CHANNELS = 2, BITS = 16, BYTES_PER_SAMPLE = CHANNELS * BITS / 8 };

bool wav_writer_accepts(const char *path)
{
    const char *extension = strrchr(path, '.');

    return extension && strcasecmp(extension, ".wav") == 0;
}

static bool report_write_error(const struct wav_writer *writer)
{
    return log_error("cannot write %s: %s", writer->path, strerror(errno));
}

static void put_little_endian(FILE *stream, uint32_t value, int bytes)
{
    for (int i = 0; i < bytes; i++)
        putc_unlocked((uint8_t)(value >> 8 * i), stream);
}

bool wav_writer_init(struct wav_writer *writer, const char *path, int64_t count)
{
    uint32_t data_size = (uint32_t)(count * BYTES_PER_SAMPLE);

    *writer = (struct wav_writer){.path = path};
    FILE *stream = atomic_file_open(&writer->file, path);
    if (!stream)
        return report_write_error(writer);

    fputs("RIFF", stream);
    put_little_endian(stream, 36 + data_size, 4); /* The RIFF chunk spans the rest of the file. */
    fputs("WAVEfmt ", stream);
    put_little_endian(stream, 16, 4); /* The format chunk holds the next six fields. */
    put_little_endian(stream, FORMAT_PCM, 2);
    put_little_endian(stream, CHANNELS, 2);
    put_little_endian(stream, SAMPLE_RATE, 4);
    put_little_endian(stream, SAMPLE_RATE * BYTES_PER_SAMPLE, 4);
    put_little_endian(stream, BYTES_PER_SAMPLE, 2);
    put_little_endian(stream, BITS, 2);
    fputs("data", stream);
    put_little_endian(stream, data_size, 4);
    return true;
}

bool wav_writer_add(struct wav_writer *writer, const struct sample *samples, int count)
{
    for (int i = 0; i < count; i++) {
        put_little_endian(writer->file.stream, (uint16_t)samples[i].left, 2);
        put_little_endian(writer->file.stream, (uint16_t)samples[i].right, 2);
    }
    return !ferror(writer->file.stream) || report_write_error(writer);
}

bool wav_writer_commit(struct wav_writer *writer)
{
    return atomic_file_commit(&writer->file) || report_write_error(writer);
}

void wav_writer_finish(struct wav_writer *writer)
{
    atomic_file_discard(&writer->file);
}
