#include "fire/fluid/grid/noise.h"

#include <math.h>

float noise_at(uint32_t seed, float x, float y)
{
    int column = floor_to_int(x), row = floor_to_int(y);
    float across = smoothstep(0, 1, x - column), down = smoothstep(0, 1, y - row);
    float upper = lerp(noise_hash(seed, column, row), noise_hash(seed, column + 1, row), across);
    float lower =
        lerp(noise_hash(seed, column, row + 1), noise_hash(seed, column + 1, row + 1), across);

    return lerp(upper, lower, down);
}

float noise_in_time(uint32_t seed, double time)
{
    uint32_t moment = (uint32_t)(int64_t)time;

    return lerp(noise_hash(seed, moment, 0), noise_hash(seed, moment + 1, 0),
                smoothstep(0, 1, (float)(time - floor(time))));
}

float noise_fractal(uint32_t seed, float x, float y)
{
    return 0.57f * noise_at(seed, x, y) + 0.29f * noise_at(seed + 1, 2.1f * x, 2.1f * y) +
           0.14f * noise_at(seed + 2, 4.3f * x, 4.3f * y);
}

/* Each square of the grid holds one site, and a plate is all that lies nearest to a site. */
struct plate noise_plate(uint32_t seed, float x, float y, float disorder)
{
    int column = floor_to_int(x), row = floor_to_int(y);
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
    plate.to_crack = (sqrtf(second) - sqrtf(nearest)) / 2;
    return plate;
}

struct crossfade noise_crossfade(uint32_t seed, double age)
{
    uint32_t pattern = (uint32_t)(int64_t)age;
    float part = (float)(age - floor(age));
    float scale = 1 / sqrtf(squared(part) + squared(1 - part));

    return (struct crossfade){
        .seeds = {seed + pattern * 0x632be5ab, seed + (pattern + 1) * 0x632be5ab},
        .weights = {scale * (1 - part), scale * part},
    };
}
