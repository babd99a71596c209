/*
 * The coals are the regions of a Voronoi diagram of jittered points, worked out once. A heap of
 * coals is hottest inside, so each pixel's shade is bright near the gap to the next coal and dark
 * on the ashen face. After that only one number for each coal changes: its glow drifts towards a
 * target that is redrawn at random, as draughts come and go.
 */
#include "fire/coals/coal_bed.h"

#include <math.h>
#include <string.h>

#include "base/maths.h"

static_assert(COAL_COUNT <= UINT8_MAX + 1, "a pixel names its coal in one byte");

static const float DRAUGHTS_PER_SECOND = 1.3f; /* For each coal. */
static const float LIT_RATE = 2.2f;            /* How fast the glow follows, in 1/s. */
static const float COOLING_RATE = 0.25f;       /* Glow lost each second once the fire is out. */
static const float FORESHORTENING = 1.6f;      /* The heap is seen at a slant. */

struct site {
    float x, y;    /* In pixels of the bed. */
    float face;    /* The shade of the coal's face, 0 to 1. */
    bool is_empty; /* It lies above the heap, and only shapes its neighbours' outlines. */
};

static void scatter_sites(struct coal_bed *bed, struct site *sites)
{
    for (int i = 0; i < COAL_COUNT; i++) {
        int row = i / COAL_COLUMNS, column = i % COAL_COLUMNS;
        struct site *site = &sites[i];

        site->x = COAL_WIDTH * (column - 0.5f * (row % 2) + random_unit(&bed->random));
        site->y = COAL_HEIGHT * (row + random_unit(&bed->random));
        site->face = 0.08f + 0.55f * squared(random_unit(&bed->random));

        float off_centre = squared(2 * site->x / bed->width - 1);
        float depth = site->y / COAL_BED_ROWS;

        site->is_empty = depth < 0.2f + 0.4f * squared(off_centre);
        bed->coals[i].hottest =
            positive_part(1 - 0.55f * off_centre) * (1.15f - 0.6f * squared(depth));
    }
}

static struct coal_pixel shade_pixel(const struct site *sites, int x, int y, float grain)
{
    float nearest = INFINITY, second = INFINITY; /* Squared distances. */
    int coal = 0;

    for (int row = 0; row < COAL_COUNT; row += COAL_COLUMNS) {
        int last = row + min_int(x / COAL_WIDTH + 2, COAL_COLUMNS - 1);

        for (int i = row + max_int(x / COAL_WIDTH - 1, 0); i <= last; i++) {
            float distance = squared(x - sites[i].x) + squared(FORESHORTENING * (y - sites[i].y));

            second = min_float(second, max_float(distance, nearest));
            if (distance < nearest) {
                nearest = distance;
                coal = i;
            }
        }
    }
    if (sites[coal].is_empty)
        return (struct coal_pixel){0};

    /* The light comes from inside the heap, so it catches a coal's underside. */
    float to_gap = sqrtf(second) - sqrtf(nearest) + 1.5f * grain;
    float underside = smoothstep(-3, 4, y - sites[coal].y);
    float rim = smoothstep(2 + 9 * underside, 0, to_gap) * (0.1f + 0.9f * underside);
    float shade = lerp(sites[coal].face * (0.3f + 0.6f * grain + 0.6f * underside), 1, rim);

    return (struct coal_pixel){.coal = (uint8_t)coal, .shade = (uint8_t)(1 + 254 * shade)};
}

static float draw_target(struct coal_bed *bed, const struct coal *coal)
{
    return min_float(coal->hottest * (0.4f + 0.8f * squared(random_unit(&bed->random))), 1);
}

void coal_bed_start(struct coal_bed *bed, int width, uint64_t seed, bool lit)
{
    struct site sites[COAL_COUNT];

    memset(bed, 0, sizeof *bed);
    bed->width = width;
    bed->warmth = lit ? 1 : 0;
    bed->random.state = ~seed; /* Not the sequence that the fire draws from the same seed. */
    scatter_sites(bed, sites);
    for (int y = 0; y < COAL_BED_ROWS; y++) {
        for (int x = 0; x < width; x++)
            bed->pixels[y][x] = shade_pixel(sites, x, y, random_unit(&bed->random));
    }
    for (struct coal *coal = bed->coals; coal < bed->coals + COAL_COUNT; coal++) {
        coal->target = draw_target(bed, coal);
        coal->glow = lit ? coal->target : 0;
    }
}

void coal_bed_step(struct coal_bed *bed, float seconds, bool lit)
{
    float draughts = COAL_COUNT * DRAUGHTS_PER_SECOND * seconds;

    bed->warmth = clamp_float(bed->warmth + seconds * (lit ? LIT_RATE : -COOLING_RATE), 0, 1);
    for (int left = (int)(draughts + random_unit(&bed->random)); left > 0; left--) {
        struct coal *coal = &bed->coals[random_between(&bed->random, 0, COAL_COUNT - 1)];

        coal->target = draw_target(bed, coal);
    }
    for (struct coal *coal = bed->coals; coal < bed->coals + COAL_COUNT; coal++) {
        if (lit)
            coal->glow = lerp(coal->glow, coal->target, LIT_RATE * seconds);
        else
            coal->glow = positive_part(coal->glow - COOLING_RATE * seconds);
    }
}

void coal_bed_draw(const struct coal_bed *bed, struct coal_view view, struct frame *frame)
{
    uint8_t glows[COAL_COUNT];
    int width = bed->width;

    for (int i = 0; i < COAL_COUNT; i++)
        glows[i] = (uint8_t)(bed->coals[i].glow * view.opacity * view.brightest);
    for (int y = 0; y < COAL_BED_ROWS; y++) {
        uint8_t *row = frame->pixels[frame->height - COAL_BED_ROWS + y];
        int hidden =
            (int)(squared(view.opacity) *
                  min_int(15 + y * y / 2,
                          UINT8_MAX)); /* Only the brightest flames reach far down the heap. */

        for (int x = 0; x < width; x++) {
            struct coal_pixel pixel = bed->pixels[y][x];

            if (pixel.shade)
                row[x] = (uint8_t)max_int(glows[pixel.coal] * pixel.shade >> 8, row[x] - hidden);
        }
    }
}
