/* The scaler's inner loop. */
#pragma once

#include "base.h"
#include "simd/simd.h"

enum { SPLASH_BYTES = 32 };

struct scaler_kernels {
    /*
     * Fills bytes edges[i] to edges[i + 1] of `line` with colours[indices[i]], for `count` indices.
     * No run may be longer than `splashes` times SPLASH_BYTES; as many bytes behind the last one
     * are overwritten too.
     */
    void (*expand)(uint8_t *line, const int *edges, const uint8_t *indices, int count,
                   const uint32_t *colours, int splashes);
};

SIMD_DECLARE(struct scaler_kernels, scaler_kernels);
