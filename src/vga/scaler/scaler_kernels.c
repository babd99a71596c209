#include "vga/scaler/scaler_kernels.h"

#include <string.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

/* As wide as the hardware's own vectors, for compilers take wider ones through the stack. */
#ifdef __AVX2__
enum { VECTOR_BYTES = 32 };
#else
enum { VECTOR_BYTES = 16 };
#endif

typedef uint32_t pixels __attribute__((vector_size(VECTOR_BYTES), aligned(2), may_alias));

typedef uint8_t bytes __attribute__((vector_size(16)));
typedef uint64_t row_pair __attribute__((vector_size(16)));
typedef uint64_t tile_row __attribute__((aligned(1), may_alias));

/* Interleaves the two halves of 64 bytes, as one shuffles cards. Three riffles transpose a tile. */
static inline void riffle(bytes tile[4])
{
    const bytes was[4] = {tile[0], tile[1], tile[2], tile[3]};

    for (int i = 0; i < 2; i++) {
        tile[2 * i] = __builtin_shufflevector(was[i], was[i + 2], 0, 16, 1, 17, 2, 18, 3, 19, 4, 20,
                                              5, 21, 6, 22, 7, 23);
        tile[2 * i + 1] = __builtin_shufflevector(was[i], was[i + 2], 8, 24, 9, 25, 10, 26, 11, 27,
                                                  12, 28, 13, 29, 14, 30, 15, 31);
    }
}

static void transpose(uint8_t *to, int to_stride, const uint8_t *from, int from_stride, int count)
{
    for (int done = 0; done < count; done += TILE) {
        bytes tile[TILE / 2];

        for (int i = 0; i < TILE; i += 2)
            tile[i / 2] =
                (bytes)(row_pair){*(const tile_row *)(from + (done + i) * from_stride),
                                  *(const tile_row *)(from + (done + i + 1) * from_stride)};
        riffle(tile);
        riffle(tile);
        riffle(tile);
        for (int i = 0; i < TILE; i++)
            *(tile_row *)(to + i * to_stride + done) = ((row_pair)tile[i / 2])[i % 2];
    }
}

/* Every run gets the same few whole vectors, and the next run paints over what went too far. */
static inline void splash_runs(uint8_t *line, const int *edges, const uint8_t *indices, int count,
                               const uint32_t *colours, int splashes)
{
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        pixels colour = (pixels){0} + colours[indices[i]];
        pixels *run = (pixels *)(line + edges[i]);

        for (int vector = 0; vector < splashes * (SPLASH_BYTES / VECTOR_BYTES); vector++)
            run[vector] = colour;
    }
}

/* With a constant count the inner loop disappears. One serves up to 2560 pixels, two up to 5120. */
static void expand(uint8_t *line, const int *edges, const uint8_t *indices, int count,
                   const uint32_t *colours, int splashes)
{
    if (splashes == 1)
        splash_runs(line, edges, indices, count, colours, 1);
    else if (splashes == 2)
        splash_runs(line, edges, indices, count, colours, 2);
    else
        splash_runs(line, edges, indices, count, colours, splashes);
}

#ifdef __SSE2__
static inline void move_vector(uint8_t *to, const uint8_t *from, bool past_cache)
{
    pixels vector = *(const pixels *)from;

    if (!past_cache)
        *(pixels *)to = vector;
    else
#ifdef __AVX2__
        _mm256_stream_si256((__m256i *)to, (__m256i)vector);
#else
        _mm_stream_si128((__m128i *)to, (__m128i)vector);
#endif
}

/* Only whole cache lines can go past the cache; memcpy() takes the ragged ends. */
static void copy_out(uint8_t *to, const uint8_t *from, int size, bool past_cache)
{
    int head = min_int((int)(-(uintptr_t)to % CACHE_LINE), size);
    int tail = size - (size - head) % CACHE_LINE;

    if (head)
        memcpy(to, from, (size_t)head);
    for (ptrdiff_t done = head; done < tail; done += CACHE_LINE)
        for (int part = 0; part < CACHE_LINE; part += VECTOR_BYTES)
            move_vector(to + done + part, from + done + part, past_cache);
    if (tail < size)
        memcpy(to + tail, from + tail, (size_t)(size - tail));
}
#else
/* ARM cores notice a stream of writes by themselves, and the C library is tuned for each. */
static void copy_out(uint8_t *to, const uint8_t *from, int size, bool past_cache)
{
    (void)past_cache;
    memcpy(to, from, (size_t)size);
}
#endif

const struct scaler_kernels SIMD_EXPORT(scaler_kernels) = {
    .transpose = transpose, .expand = expand, .copy_out = copy_out};
