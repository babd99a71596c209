/* The bed gives off fuel, the gas is carried and burns, and its light falls back on the bed. */
#include "fire/fluid/combustion.h"

#include <string.h>

enum chore { CHORE_SHIMMER, CHORE_PATCHES, CHORE_KINDLE, CHORES };

static int first_band(const struct layer *layer)
{
    int band = 0;

    while (band < BANDS - 1 && !layer->tiles[band])
        band++;
    return band;
}

/* Makes `field` the cloud, from the first band of `layer` or of the lettering down. */
static void renew(struct fluid *fluid, float *field, const struct noise_octave *cloud,
                  enum pattern pattern, const struct layer *layer)
{
    memset(field, 0, CELLS * sizeof *field);
    KERNELS(fluid, noise)
        ->add_octave(field, cloud, fluid->seed + pattern, fluid->time,
                     min_int(first_band(layer), first_band(&fluid->lettering.shade)), BANDS);
}

static void flicker(struct fluid *fluid)
{
    const struct noise_kernels *noise = KERNELS(fluid, noise);
    const struct bed_recipe *recipe = &fluid->recipe->bed;
    struct bed *bed = &fluid->bed;
    double time = fluid->time * (double)recipe->pace;

    memset(bed->tongues, 0, sizeof bed->tongues);
    noise->add_ripple(bed->tongues, 11, 0.75f, fluid->seed + PATTERN_TONGUES, time * 0.045);
    noise->add_ripple(bed->tongues, 5, 0.4f, fluid->seed + PATTERN_TONGUES + 1, time * 0.1);
    memset(bed->jets, 0, sizeof bed->jets);
    noise->add_ripple(bed->jets, 3, recipe->flicker, fluid->seed + PATTERN_JETS, time * 0.12);
}

/* These change so slowly that one a step is enough. */
static void do_chore(struct fluid *fluid, const struct bed_conditions *conditions, float dt)
{
    static const struct noise_octave patches = {
        .width = 22, .height = 20, .churn = 0.017f, .strength = 0.55f};
    static const struct noise_octave shimmer = {
        .width = 9, .height = 6, .rise = 0.02f, .churn = 0.013f, .strength = 1};

    switch (fluid->steps % CHORES) {
    case CHORE_SHIMMER:
        renew(fluid, fluid->shimmer, &shimmer, PATTERN_SHIMMER, &fluid->scenery.coal);
        break;
    case CHORE_PATCHES:
        renew(fluid, fluid->bed.patches, &patches, PATTERN_PATCHES, &fluid->vents);
        break;
    default:
        KERNELS(fluid, bed)
            ->kindle(&fluid->bed, fluid->gas.burning, &fluid->recipe->bed, conditions, CHORES * dt);
    }
}

static struct chemistry chemistry_of(const struct gas_recipe *recipe, const float *values)
{
    float dt = values[PARAM_DT];
    float stifling =
        positive_part(1 - values[PARAM_OXYGEN]); /* turns fuel to smoke, and not soot */
    float smoke = values[PARAM_SMOKE];
    float smokiness = smoke * (0.015f * smoke * smoke + 1.5f * min_float(stifling, 0.55f));

    return (struct chemistry){
        .oxygen = to_q13(values[PARAM_OXYGEN]),
        .barrier = to_q13(values[PARAM_ENERGY_BARRIER]),
        .combustibility = to_q13(dt * values[PARAM_COMBUSTIBILITY]),
        .max_rate = to_q13(dt * values[PARAM_MAX_BURN_RATE]),
        .exothermicness = to_q13(values[PARAM_EXOTHERMICNESS]),
        .expansion = to_q13(values[PARAM_EXPANSION]),
        .radiation = to_q15(dt * values[PARAM_RADIATION]),
        .cooling = to_q15(dt * recipe->cooling),
        .airing = to_q15(dt * recipe->airing),
        .fuel_airing = to_q15(4 * dt * recipe->fuel_airing),
        .fuel_loss = to_q15(dt * (recipe->fuel_loss + 0.03f * stifling)),
        .sooting_fuel = to_q13(recipe->sooting_fuel),
        .sooting = to_q15(dt * recipe->sooting * (1 - stifling * stifling)),
        .soot_loss = to_q15(dt * recipe->soot_loss),
        .soot_burning = to_q13(dt * recipe->soot_burning),
        .smoking = to_q15(dt * recipe->smoking * smokiness),
        .smoke_loss = to_q15(dt * recipe->smoke_loss),
        .smoke_burning = to_q15(4 * dt * recipe->smoke_burning / max_float(smoke, 1)),
        .trace = to_q13(dt * recipe->trace),
        .smoke_trace = to_q13(dt * 0.0006f),
    };
}

static void feed(struct fluid *fluid, int band, const struct bed_conditions *conditions)
{
    struct vapour vapour;

    if (!fluid->vents.tiles[band] && !fluid->lettering.shape.tiles[band])
        return;
    KERNELS(fluid, bed)->give_off(&fluid->bed, band, &fluid->recipe->bed, conditions, &vapour);
    KERNELS(fluid, burn)->feed(&fluid->gas, band, &fluid->vents, &vapour);
    KERNELS(fluid, burn)->feed(&fluid->gas, band, &fluid->lettering.shape, &vapour);
}

/* Each band goes through all stages while it is in the cache. */
static void advect_and_burn(struct fluid *fluid, const float *values,
                            const struct bed_conditions *conditions)
{
    const struct gas_recipe *recipe = &fluid->recipe->gas;
    struct chemistry chemistry = chemistry_of(recipe, values);
    float hot = lerp(0.02f, 1, smoothstep(0, 0.3f, fluid->bed.blaze)); /* cold smoke stays crisp */
    float diffusion = min_float(recipe->diffusion * values[PARAM_DT] * hot, DIFFUSION_MAX);

    for (int band = FIRST_ADVECTED; band < 0; band++)
        KERNELS(fluid, advect)->advect(&fluid->gas, band, diffusion);
    for (int band = 0; band < BANDS; band++) {
        KERNELS(fluid, advect)->advect(&fluid->gas, band, diffusion);
        feed(fluid, band, conditions);
        KERNELS(fluid, burn)->burn(&fluid->gas, band, &chemistry);
    }
}

static struct bed_conditions conditions_of(const struct fluid *fluid, const float *values)
{
    const struct recipe *recipe = fluid->recipe;
    bool lettered = fluid->lettering.present;

    return (struct bed_conditions){
        .lit = fluid->lit,
        .fuel =
            values[PARAM_FUEL] * (1 + 0.9f * fluid->flare) * (lettered ? recipe->letters.fuel : 1),
        .warming = values[PARAM_WARMING],
        .oxygen = values[PARAM_OXYGEN],
        .smoke = values[PARAM_SMOKE],
        .min_fuel_share = lettered ? recipe->letters.min_fuel_share : recipe->bed.min_fuel_share,
    };
}

void fluid_burn(struct fluid *fluid, const float *values)
{
    struct bed_conditions conditions = conditions_of(fluid, values);
    float dt = values[PARAM_DT];

    flicker(fluid);
    advect_and_burn(fluid, values, &conditions);
    KERNELS(fluid, bed)->shine(&fluid->bed, fluid->gas.burning, dt * fluid->recipe->bed.blaze);
    do_chore(fluid, &conditions, dt);
}
