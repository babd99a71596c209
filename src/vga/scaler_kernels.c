#include "vga/scaler_kernels.h"

/* As wide as the hardware's own vectors, for compilers take wider ones through the stack. */
#ifdef __AVX2__
enum { VECTOR_BYTES = 32 };
#else
enum { VECTOR_BYTES = 16 };
#endif

typedef uint32_t pixels __attribute__((vector_size(VECTOR_BYTES), aligned(2), may_alias));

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

const struct scaler_kernels SIMD_EXPORT(scaler_kernels) = {.expand = expand};
