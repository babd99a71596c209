#include "fire/fluid/grid/noise_texture.h"

#include "fire/fluid/grid/noise.h"

/* A pattern is a quadratic B-spline through white noise. Its knots wrap round with the rows. */
struct pattern {
    uint32_t seed;
    float knot_width; /* The knots are this many pixels apart. */
    int knot_rows;
};

/* A pattern has these RMS values for its height, and for its slope from knot to knot. */
static const float SPLINE_RMS = 0.318f, SLOPE_RMS = 0.428f;

static struct spline slope_of(float place)
{
    float past = place - (float)(int)place;

    return (struct spline){(uint32_t)place, {past - 1, 1 - 2 * past, past}};
}

static float knot_row_of(const struct pattern *pattern, int row)
{
    return (float)(row * pattern->knot_rows) / NOISE_ROWS;
}

/* `along_x` and `down` each give either the spline's value or its slope along their axis. */
static void fill_row(q13 *samples, const struct pattern *pattern,
                     struct spline (*along_x)(float place), struct spline down, float scale)
{
    float knots[NOISE_WIDTH] = {0};

    for (int knot = 0; knot < (int)(NOISE_WIDTH / pattern->knot_width) + 3; knot++)
        for (int i = 0; i < 3; i++)
            knots[knot] += down.weights[i] * noise_hash(pattern->seed, knot,
                                                        (down.first_knot + i) % pattern->knot_rows);
    for (int x = 0; x < NOISE_WIDTH; x++) {
        struct spline across = along_x(x / pattern->knot_width);
        const float *near = &knots[across.first_knot];

        samples[x] = to_q13(scale * (across.weights[0] * near[0] + across.weights[1] * near[1] +
                                     across.weights[2] * near[2]));
    }
}

void noise_texture_fill(struct noise_texture *texture, uint32_t seed)
{
    const struct pattern blobs = {.seed = seed, .knot_width = 9, .knot_rows = 9};
    const struct pattern stream = {.seed = ~seed, .knot_width = 7.3f, .knot_rows = 11};
    float aspect = stream.knot_width * stream.knot_rows / (NOISE_ROWS * GAS_ROW_HEIGHT);

    for (int row = 0; row < NOISE_ROWS; row++) {
        fill_row(texture->samples[NOISE_BLOBS][row], &blobs, spline_of,
                 spline_of(knot_row_of(&blobs, row)), 1 / SPLINE_RMS);

        /* The curl of a stream function is (d/dy, -d/dx). */
        fill_row(texture->samples[NOISE_CURL_X][row], &stream, spline_of,
                 slope_of(knot_row_of(&stream, row)), aspect / SLOPE_RMS);
        fill_row(texture->samples[NOISE_CURL_Y][row], &stream, slope_of,
                 spline_of(knot_row_of(&stream, row)), -1 / SLOPE_RMS);
    }
}

struct noise_view noise_view_at(const struct noise_texture *texture, uint32_t seed, double age,
                                double rise)
{
    struct crossfade fade = noise_crossfade(seed, age);
    struct noise_view view = {.texture = texture};

    for (int i = 0; i < 2; i++) {
        float x = 0.5f + 0.5f * noise_hash(fade.seeds[i], 0, 0);
        float y = 0.5f + 0.5f * noise_hash(fade.seeds[i], 1, 0);

        view.windows[i] = (struct noise_window){
            .x = (unsigned)(x * NOISE_SPARE_WIDTH),
            .row = (unsigned)(y * NOISE_ROWS) + (unsigned)(int64_t)(rise / GAS_ROW_HEIGHT),
            .weight = fade.weights[i],
        };
    }
    return view;
}
