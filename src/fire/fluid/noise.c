#include "fire/fluid/noise.h"

#include <math.h>

float noise_at(uint32_t seed, float x, double y)
{
    float left = floorf(x);
    double top = floor(y);
    uint32_t column = (uint32_t)(int32_t)left, row = (uint32_t)(int64_t)top;
    float across = smoothstep(0, 1, x - left), down = smoothstep(0, 1, (float)(y - top));

    return mix(
        mix(noise_hash(seed, column, row), noise_hash(seed, column + 1, row), across),
        mix(noise_hash(seed, column, row + 1), noise_hash(seed, column + 1, row + 1), across),
        down);
}

float noise_rough(uint32_t seed, float x, float y)
{
    return 0.57f * noise_at(seed, x, (double)y) +
           0.29f * noise_at(seed + 1, 2.1f * x, (double)(2.1f * y)) +
           0.14f * noise_at(seed + 2, 4.3f * x, (double)(4.3f * y));
}

/* Each square of the grid holds one site, and a plate is all that lies nearest to a site. */
struct plate noise_plate(uint32_t seed, float x, float y, float disorder)
{
    int column = (int)floorf(x), row = (int)floorf(y);
    struct plate plate = {0};
    float nearest = INFINITY, second = INFINITY;

    for (int j = row - 1; j <= row + 1; j++) {
        for (int i = column - 1; i <= column + 1; i++) {
            float dx = x - (i + 0.5f + 0.5f * disorder * noise_hash(seed, i, j));
            float dy = y - (j + 0.5f + 0.5f * disorder * noise_hash(seed + 1, i, j));
            float square = dx * dx + dy * dy;

            if (square < nearest) {
                second = nearest;
                nearest = square;
                plate = (struct plate){.dx = dx, .dy = dy, .tone = noise_hash(seed + 2, i, j)};
            } else if (square < second) {
                second = square;
            }
        }
    }
    plate.crack = (sqrtf(second) - sqrtf(nearest)) / 2;
    return plate;
}
