#include "fire/fluid/bed.h"

#include <math.h>

static const float LIGHT_REACH = 0.86f; /* what is left of the light one column further on */
static const float LIGHT_LAG = 0.3f;
static const float SPREAD = 0.14f;
static const float COLD_VAPOUR = 0.25f;

static inline float larger(float a, float b)
{
    return a > b ? a : b;
}

static inline float smaller(float a, float b)
{
    return a < b ? a : b;
}

static void shine(struct bed *restrict bed, const float *restrict burning, float usual)
{
    float columns[COLUMNS + 4] = {0}, near[COLUMNS + 4];
    float total = 0, from_left = 0, from_right = 0;

    for (int y = 0; y < BANDS; y++)
        for (int x = 0; x < COLUMNS; x++)
            columns[x] += burning[cell(x, y)];
    for (int x = 0; x < COLUMNS + 4; x++) {
        total += columns[x];
        near[x] = from_left;
        from_left = from_left * LIGHT_REACH + columns[x];
    }
    for (int x = COLUMNS + 3; x >= 0; x--) {
        from_right = from_right * LIGHT_REACH + columns[x];
        near[x] += from_right;
    }
    bed->blaze = flushed(mix(bed->blaze, total / usual, LIGHT_LAG));
    for (int x = 0; x < COLUMNS + 4; x++) {
        float light = (0.3f * total + 2.2f * near[x]) / usual;

        /* Like the eye, the picture makes little of a fire that is much larger than usual. */
        bed->firelight[x] = flushed(mix(bed->firelight[x], 2 * light / (1 + light), LIGHT_LAG));
    }
}

static void spread(struct bed *restrict bed, const float *restrict burning, float dt)
{
    const float *caught = bed->caught;

    for (int y = 0; y < BANDS; y++) {
        for (int x = 0, i = cell(0, y); x < COLUMNS; x++, i++) {
            float beside = larger(larger(caught[i - 1], caught[i + 1]),
                                  larger(caught[i - STRIDE], caught[i + STRIDE]));
            float threat = larger(2 * larger(beside, caught[i]) - 1, 0);
            float rate = SPREAD * threat * smaller(6 * bed->firelight[x], 1) + burning[i];

            bed->scratch[i] = smaller(caught[i] + dt * rate, 1);
        }
    }
    for (int y = 0; y < BANDS; y++)
        for (int i = cell(0, y); i < cell(COLUMNS, y); i++)
            bed->caught[i] = bed->scratch[i];
}

static void kindle(struct bed *restrict bed, const float *restrict burning,
                   const struct bed_recipe *recipe, const struct bed_conditions *conditions)
{
    float fanning = sqrtf(conditions->oxygen);
    float pace = conditions->dt / recipe->ember_life;

    if (conditions->lit)
        spread(bed, burning, conditions->dt);
    for (int i = cell(0, 0); i < cell(0, BANDS); i++) {
        float change = fanning * bed->caught[i] - bed->embers[i];

        bed->embers[i] = larger(bed->embers[i] + pace * clamp_float(8 * change, -1, 4), 0);
    }
}

static void give_off(const struct bed *restrict bed, int band, const struct bed_recipe *recipe,
                     const struct bed_conditions *conditions, struct vapour *restrict vapour)
{
    const struct bed_recipe r = *recipe;
    const struct bed_conditions c = *conditions;
    /* The warming is itself a slow burning, so it needs oxygen. */
    float warming = c.warming * smaller(0.08f + 2 * c.oxygen, 1);
    float cooking = smaller(COLD_VAPOUR + warming, 1);

    for (int column = 0; column < COLUMNS; column++) {
        int i = cell(column, band);
        float caught = bed->caught[i], embers = smaller(bed->embers[i], 1);
        /* Embers that have been put out turn their vapour to smoke, so they do not relight. */
        float fuel = c.fuel * mix(COLD_VAPOUR * larger(1 - 8 * embers, 0), cooking, caught);
        float flameless = larger(1 - 1.5f * bed->firelight[column], 0);
        float smoke = c.smoke * r.smouldering * smaller(2 * embers, 1) * flameless;

        for (int x = CELL * column; x < CELL * (column + 1); x++) {
            float patch = clamp_float(0.5f + bed->patches[i] + bed->tongues[x], 0, 1);
            float share = mix(1, mix(r.lull, 1, patch), r.patchiness) * (1 + bed->jets[x]);

            vapour->fuel[x] = (int16_t)(int32_t)smaller(ONE * fuel * share, GAS_MAX);
            vapour->heat[x] = (int16_t)(int32_t)(ONE * warming * caught);
            vapour->smoke[x] = (int16_t)(int32_t)smaller(ONE * smoke * share, GAS_MAX);
        }
    }
    vapour->choking = fraction(r.choking);
}

const struct bed_kernels SIMD_EXPORT(bed_kernels) = {shine, kindle, give_off};
