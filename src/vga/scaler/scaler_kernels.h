/* The scaler's inner loops. */
#pragma once

#include "base/base.h"
#include "base/simd.h"

enum {
    TILE = 8, /* frame pixels: one word to compare, and three whole cache lines at 1080p */
    SPLASH_BYTES = 32,
    CACHE_LINE = 64,
};

struct scaler_kernels {
    /* Turns TILE columns of `count` bytes, a multiple of TILE, into rows. Strides may be negative.
     */
    void (*transpose)(uint8_t *to, int to_stride, const uint8_t *from, int from_stride, int count);

    /*
     * Fills bytes edges[i] to edges[i + 1] of `line` with colours[indices[i]], for `count` indices.
     * No run may be longer than `splashes` times SPLASH_BYTES; as many bytes behind the last one
     * are overwritten too.
     */
    void (*expand)(uint8_t *line, const int *edges, const uint8_t *indices, int count,
                   const uint32_t *colours, int splashes);

    /* A memcpy(). What goes `past_cache` is sure to have arrived only after a memory fence. */
    void (*copy_out)(uint8_t *to, const uint8_t *from, int size, bool past_cache);
};

SIMD_DECLARE(struct scaler_kernels, scaler_kernels);
