#include "fire/fluid/grid/noise.h"

#include <math.h>

/* floorf, which not every CPU has an instruction for. */
static int square_of(float place)
{
    int towards_zero = (int)place;

    return towards_zero - (place < (float)towards_zero);
}

float noise_at(uint32_t seed, float x, float y)
{
    int column = square_of(x), row = square_of(y);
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

float noise_rough(uint32_t seed, float x, float y)
{
    return 0.57f * noise_at(seed, x, y) + 0.29f * noise_at(seed + 1, 2.1f * x, 2.1f * y) +
           0.14f * noise_at(seed + 2, 4.3f * x, 4.3f * y);
}

/* Each square of the grid holds one site, and a plate is all that lies nearest to a site. */
struct plate noise_plate(uint32_t seed, float x, float y, float disorder)
{
    int column = square_of(x), row = square_of(y);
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
