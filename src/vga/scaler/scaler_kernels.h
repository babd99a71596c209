/* The scaler's inner loops. */
#pragma once

#include "base/base.h"
#include "base/simd.h"

enum {
    BLOCK = 8,        /* Frame pixels that are compared as one word. Three cache lines at 1080p. */
    STORE_BYTES = 32, /* The unit in which `expand` writes. */
    CACHE_LINE = 64,  /* In bytes. */
};

static_assert(BLOCK == sizeof(uint64_t), "the transpose moves a block as one 64-bit word");

struct scaler_kernels {
    /*
     * Turns BLOCK columns of `count` bytes each into rows. `count` is a multiple of BLOCK. The
     * strides may be negative.
     */
    void (*transpose)(uint8_t *to, int to_stride, const uint8_t *from, int from_stride, int count);

    /*
     * Fills bytes edges[i] to edges[i + 1] of `line` with colours[indices[i]], for `count` indices.
     * No run may be longer than `stores_per_run` times STORE_BYTES. Up to that many bytes after the
     * last run are overwritten too.
     */
    void (*expand)(uint8_t *line, const int *edges, const uint8_t *indices, int count,
                   const uint32_t *colours, int stores_per_run);

    /* The same for pixels of three bytes. It overwrites one byte after the last run. */
    void (*expand_24_bit)(uint8_t *line, const int *edges, const uint8_t *indices, int count,
                          const uint32_t *colours);

    /* A memcpy(). If `non_temporal`, it bypasses the cache, and needs a memory fence afterwards. */
    void (*copy_out)(uint8_t *to, const uint8_t *from, int size, bool non_temporal);
};

SIMD_DECLARE(struct scaler_kernels, scaler_kernels);
