#include "fire/fluid/solver/fuel_bed.h"

#include <math.h>

#include "fire/fluid/grid/fixed_point.h"

static const float LIGHT_REACH = 0.86f; /* what is left of the light one column further on */
static const float LIGHT_LAG = 0.3f;    /* how far it follows the fire in a step */
static const float SPREAD = 0.14f;      /* how fast a cell catches from its neighbour */
static const float COLD_VAPOUR = 0.25f; /* against 1 from a bed that is alight */

static void shine(struct bed *restrict bed, const float *restrict burning, float full)
{
    float columns[CORNERS] = {0}, near[CORNERS];
    float total = 0, from_left = 0, from_right = 0;

    for (int y = 0; y < BANDS; y++)
        for (int x = 0; x < COLUMNS; x++)
            columns[x] += burning[cell(x, y)];
    for (int x = 0; x < CORNERS; x++) {
        total += columns[x];
        near[x] = from_left;
        from_left = from_left * LIGHT_REACH + columns[x];
    }
    for (int x = CORNERS - 1; x >= 0; x--) {
        from_right = from_right * LIGHT_REACH + columns[x];
        near[x] += from_right;
    }
    bed->blaze = flush_denormal(lerp(bed->blaze, total / full, LIGHT_LAG));
    for (int x = 0; x < CORNERS; x++) {
        float light = (0.3f * total + 2.2f * near[x]) / full;

        /* Like the eye, the picture makes little of a far larger fire. */
        bed->firelight[x] =
            flush_denormal(lerp(bed->firelight[x], 2 * light / (1 + light), LIGHT_LAG));
    }
}

static void spread(struct bed *restrict bed, const float *restrict burning, float dt)
{
    const float *caught = bed->caught;

    for (int y = 0; y < BANDS; y++) {
        for (int x = 0, i = cell(0, y); x < COLUMNS; x++, i++) {
            float beside = max_float(max_float(caught[i - 1], caught[i + 1]),
                                     max_float(caught[i - STRIDE], caught[i + STRIDE]));
            float threat = positive_part(2 * max_float(beside, caught[i]) - 1);
            float rate = SPREAD * threat * min_float(6 * bed->firelight[x], 1) + burning[i];

            bed->scratch[i] = min_float(caught[i] + dt * rate, 1);
        }
    }
    for (int y = 0; y < BANDS; y++)
        for (int i = cell(0, y); i < cell(COLUMNS, y); i++)
            bed->caught[i] = bed->scratch[i];
}

static void kindle(struct bed *restrict bed, const float *restrict burning,
                   const struct bed_recipe *recipe, const struct bed_conditions *conditions,
                   float dt)
{
    float fanning = sqrtf(conditions->oxygen);
    float pace = dt / recipe->ember_life;

    if (conditions->lit)
        spread(bed, burning, dt);
    for (int i = cell(0, 0); i < cell(0, BANDS); i++) {
        float change = fanning * bed->caught[i] - bed->embers[i];

        bed->embers[i] = positive_part(bed->embers[i] + pace * clamp_float(8 * change, -1, 4));
    }
}

/* Before it is broken up into tongues and jets. */
static void evaporate(const struct bed *restrict bed, int band, float smouldering,
                      const struct bed_conditions *conditions, struct vapour *restrict vapour)
{
    const struct bed_conditions c = *conditions;
    float warming = c.warming * min_float(0.08f + 2 * c.oxygen, 1); /* itself a slow burning */
    float cooking = min_float(COLD_VAPOUR + warming, 1);
    int16_t fuel[CORNERS], heat[CORNERS], smoke[CORNERS];

    for (int x = 0, i = cell(0, band); x < CORNERS; x++, i++) {
        /* Embers that have been put out give smoke in place of vapour, so they do not relight. */
        float cold = positive_part(1 - 8 * bed->embers[i]);
        float flameless = min_float(2 * bed->embers[i], 1) *
                          positive_part(1 - 1.5f * cooking * bed->firelight[x]);

        fuel[x] = to_q13(c.fuel * lerp(COLD_VAPOUR * cold, cooking, bed->caught[i]));
        heat[x] = to_q13(warming * bed->caught[i]);
        smoke[x] = to_q13(c.smoke * smouldering * flameless);
    }
    interpolate_row(fuel, vapour->fuel);
    interpolate_row(heat, vapour->heat);
    interpolate_row(smoke, vapour->smoke);
}

static void give_off(const struct bed *restrict bed, int band, const struct bed_recipe *recipe,
                     const struct bed_conditions *conditions, struct vapour *restrict vapour)
{
    lanes min_fuel_share = splat(to_q13(conditions->min_fuel_share)),
          gain = splat(to_q13(1 - conditions->min_fuel_share));
    int16_t corners[CORNERS], patches[FRAME_WIDTH];

    evaporate(bed, band, recipe->smouldering, conditions, vapour);
    for (int x = 0; x < CORNERS; x++)
        corners[x] = to_q13(0.5f + bed->patches[cell(x, band)]);
    interpolate_row(corners, patches);
    for (int x = 0; x < FRAME_WIDTH; x += LANES) {
        lanes patch =
            q13_to_q15(vmax(add_sat(load(&patches[x]), load(&bed->tongues[x])), splat(0)));
        lanes share = mul_q13(min_fuel_share + mul_q15(gain, patch), Q13_ONE + load(&bed->jets[x]));

        store(&vapour->fuel[x], vmin(mul_q13(load(&vapour->fuel[x]), share), splat(GAS_MAX)));
        store(&vapour->smoke[x], vmin(mul_q13(load(&vapour->smoke[x]), share), splat(GAS_MAX)));
    }
    vapour->core = to_q13(recipe->smoking_core);
    vapour->oxygen_displaced = to_q15(recipe->oxygen_displaced);
}

const struct bed_kernels SIMD_EXPORT(bed_kernels) = {shine, kindle, give_off};
