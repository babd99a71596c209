/* One step: stir the air, let the bed give off fuel, then carry and burn the gas band by band. */
#include "fire/fluid/fluid.h"

#include <math.h>
#include <string.h>

#define KERNELS(name) SIMD_SELECT(name##_kernels, fluid->simd)

/* Added to the seed, so that no two patterns are alike. */
enum pattern {
    EDDIES = 0x10000,
    BREEZE = 0x30000,
    PATCHES = 0x40000,
    TONGUES = 0x50000,
    JETS = 0x60000,
    SHIMMER = 0x70000,
    BREATH = 0x80000,
    LICKS = 0x90000,
};

enum { CHORES = 3 };

static const float FLARE_LIFE = 45; /* steps */

static void lay_fuel(struct fluid *fluid, const float *values)
{
    fluid->vents_width = values[PARAM_FUEL_WIDTH];
    fluid->vents_height = values[PARAM_FUEL_HEIGHT];
    memset(&fluid->vents, 0, sizeof fluid->vents);
    fluid->recipe->lay_fuel(&fluid->vents, fluid->vents_width, fluid->vents_height,
                            fluid->lettering.present);
}

static void set_scene(struct fluid *fluid, const float *values)
{
    memset(&fluid->scenery, 0, sizeof fluid->scenery);
    fluid->recipe->build(&fluid->scenery, fluid->seed, fluid->lettering.present);
    if (fluid->lettering.present)
        for (int i = 0; i < CELLS; i++)
            fluid->scenery.drag[i] = fluid->recipe->letters.letter_drag;
    lay_fuel(fluid, values);
}

static void follow_controls(struct fluid *fluid, const struct fire_controls *controls)
{
    bool was_lettered = fluid->lettering.present;

    lettering_follow(&fluid->lettering, controls->stencil);
    if (fluid->lettering.present != was_lettered)
        set_scene(fluid, controls->values);
    else if (fluid->vents_width != controls->values[PARAM_FUEL_WIDTH] ||
             fluid->vents_height != controls->values[PARAM_FUEL_HEIGHT])
        lay_fuel(fluid, controls->values);
}

void fluid_start(void *fire, const struct fire_setup *setup, const struct fire_controls *controls)
{
    struct fluid *fluid = fire;

    memset(fluid, 0, sizeof *fluid);
    fluid->recipe = setup->model->recipe;
    fluid->simd = setup->simd;
    fluid->random.state = setup->seed;
    fluid->seed = (uint32_t)random_next(&fluid->random);
    fluid->lit = setup->lit;
    fluid->gas.spacing = 1;
    for (int y = 0; y < BANDS; y++)
        for (int x = 0; x < COLUMNS; x++)
            fluid->bed.caught[cell(x, y)] = fluid->bed.embers[cell(x, y)] = setup->lit;
    lettering_follow(&fluid->lettering, controls->stencil);
    set_scene(fluid, controls->values);
}

static void move_air(struct fluid *fluid, const struct fire_controls *controls, float dt)
{
    const struct air_recipe *recipe = &fluid->recipe->air;
    const float *values = controls->values;
    float gust = 0.6f * noise_at(fluid->seed + BREEZE, 0, fluid->time / 97) +
                 0.4f * noise_at(fluid->seed + BREEZE, 1, fluid->time / 31);
    float boiling = values[PARAM_DT] * fminf(fluid->bed.blaze, 1);
    struct air_forces forces = {
        .lift = fluid->gas.lift,
        .drag = fluid->scenery.drag,
        .convection = dt * values[PARAM_CONVECTION],
        .damping =
            fminf(dt * (values[PARAM_DAMPING] + 0.005f), 1), /* or no wind would ever take hold */
        .breeze_u =
            recipe->full_wind * values[PARAM_WIND] * (1 + 0.4f * gust) + recipe->breeze * gust,
        .breeze_v = -values[PARAM_UPDRAUGHT],
        .dt = dt,
    };

    for (int i = 0; i < CELLS; i++)
        fluid->swelling[i] = fluid->gas.burning[i] + boiling * fluid->scenery.swelling[i];
    KERNELS(air)->push(&fluid->air, &forces);
    KERNELS(air)->carry(&fluid->air, dt);
    KERNELS(pressure)->project(&fluid->air, fluid->swelling,
                               values[PARAM_EXPANSION] / values[PARAM_DT],
                               controls->quality == QUALITY_HIGH ? 2 : 1);
}

static void trace_back(struct fluid *fluid, const float *values)
{
    const struct air_recipe *recipe = &fluid->recipe->air;
    float cold = 1 - smoothstep(0, 0.5f, fluid->bed.blaze);
    float strength[BANDS + 1];

    memset(fluid->stream, 0, sizeof fluid->stream);
    for (uint32_t i = 0; i < COUNT(recipe->eddies); i++)
        KERNELS(noise)->add_cloud(fluid->stream, &recipe->eddies[i], fluid->seed + EDDIES * (i + 1),
                                  fluid->time, -1, BANDS);
    for (int edge = 0; edge <= BANDS; edge++)
        strength[edge] =
            values[PARAM_TURBULENCE] * (1 + cold * recipe->cold_eddies) *
            mix(recipe->calm, 1, smoothstep(recipe->calm_row, recipe->wild_row, edge * CELL));
    KERNELS(carry)->trace_back(&fluid->gas, &fluid->air,
                               &(struct eddies){fluid->stream, strength, recipe->gustiness},
                               values[PARAM_DT]);
}

static int first_band(const struct layer *layer)
{
    int band = 0;

    while (band < BANDS - 1 && !layer->tiles[band])
        band++;
    return band;
}

/* Makes `field` the cloud, from the first band of `layer` or of the lettering down. */
static void renew(struct fluid *fluid, float *field, const struct cloud *cloud,
                  enum pattern pattern, const struct layer *layer)
{
    memset(field, 0, CELLS * sizeof *field);
    KERNELS(noise)->add_cloud(field, cloud, fluid->seed + pattern, fluid->time,
                              min_int(first_band(layer), first_band(&fluid->lettering.shade)),
                              BANDS);
}

static void flicker(struct fluid *fluid)
{
    const struct noise_kernels *noise = KERNELS(noise);
    const struct bed_recipe *recipe = &fluid->recipe->bed;
    struct bed *bed = &fluid->bed;
    double time = fluid->time * (double)recipe->pace;

    memset(bed->tongues, 0, sizeof bed->tongues);
    noise->add_ripple(bed->tongues, 11, 0.75f, fluid->seed + TONGUES, time * 0.045);
    noise->add_ripple(bed->tongues, 5, 0.4f, fluid->seed + TONGUES + 1, time * 0.1);
    memset(bed->jets, 0, sizeof bed->jets);
    noise->add_ripple(bed->jets, 3, recipe->flicker, fluid->seed + JETS, time * 0.12);
}

/* These change so slowly that one a step is enough. */
static void do_chore(struct fluid *fluid, const struct bed_conditions *conditions, float dt)
{
    static const struct cloud patches = {22, 20, 0, 0.017f, 0.55f};
    static const struct cloud shimmer = {9, 6, 0.02f, 0.013f, 1.0f};

    switch (fluid->steps % CHORES) {
    case 0:
        renew(fluid, fluid->shimmer, &shimmer, SHIMMER, &fluid->scenery.coal);
        break;
    case 1:
        renew(fluid, fluid->bed.patches, &patches, PATCHES, &fluid->vents);
        break;
    default:
        KERNELS(bed)->kindle(&fluid->bed, fluid->gas.burning, &fluid->recipe->bed, conditions,
                             CHORES * dt);
    }
}

static struct chemistry chemistry_of(const struct gas_recipe *recipe, const float *values)
{
    float dt = values[PARAM_DT];
    float stifling = clamp_float(1 - values[PARAM_OXYGEN], 0, 1);

    return (struct chemistry){
        .oxygen = amount(values[PARAM_OXYGEN]),
        .barrier = amount(values[PARAM_ENERGY_BARRIER]),
        .combustibility = amount(dt * values[PARAM_COMBUSTIBILITY]),
        .max_rate = amount(dt * values[PARAM_MAX_BURN_RATE]),
        .exothermicness = amount(values[PARAM_EXOTHERMICNESS]),
        .expansion = amount(values[PARAM_EXPANSION]),
        .radiation = fraction(dt * values[PARAM_RADIATION]),
        .cooling = fraction(dt * recipe->cooling),
        .airing = fraction(dt * recipe->airing),
        .fuel_airing = fraction(4 * dt * recipe->fuel_airing),
        .fuel_loss = fraction(dt * (recipe->fuel_loss + 0.03f * stifling)),

        .sooting_fuel = amount(recipe->sooting_fuel),
        .sooting = fraction(dt * recipe->sooting * (1 - stifling * stifling)),
        .soot_loss = fraction(dt * recipe->soot_loss),
        .soot_burning = amount(dt * recipe->soot_burning),
        .smoking = fraction(dt * recipe->smoking *
                            (0.2f * values[PARAM_SMOKE] + 2 * fminf(stifling, 0.55f)) *
                            values[PARAM_SMOKE]),
        .smoke_loss = fraction(dt * recipe->smoke_loss),
        .smoke_burning = fraction(4 * dt * recipe->smoke_burning),
        .trace = amount(dt * recipe->trace),
        .smoke_trace = amount(dt * 0.0006f),
    };
}

static void feed(struct fluid *fluid, int band, const struct bed_conditions *conditions)
{
    struct vapour vapour;

    if (!fluid->vents.tiles[band] && !fluid->lettering.shape.tiles[band])
        return;
    KERNELS(bed)->give_off(&fluid->bed, band, &fluid->recipe->bed, conditions, &vapour);
    KERNELS(burn)->feed(&fluid->gas, band, &fluid->vents, &vapour);
    KERNELS(burn)->feed(&fluid->gas, band, &fluid->lettering.shape, &vapour);
}

/* Each band goes through all stages while it is in the cache. */
static void carry_and_burn(struct fluid *fluid, const float *values,
                           const struct bed_conditions *conditions)
{
    const struct gas_recipe *recipe = &fluid->recipe->gas;
    struct chemistry chemistry = chemistry_of(recipe, values);
    float hot = mix(0.02f, 1, smoothstep(0, 0.3f, fluid->bed.blaze)); /* cold smoke stays crisp */
    float diffusion = fminf(recipe->diffusion * values[PARAM_DT] * hot, DIFFUSION_MAX);

    for (int band = FIRST_CARRIED; band < 0; band++)
        KERNELS(carry)->carry(&fluid->gas, band, diffusion);
    for (int band = 0; band < BANDS; band++) {
        KERNELS(carry)->carry(&fluid->gas, band, diffusion);
        feed(fluid, band, conditions);
        KERNELS(burn)->burn(&fluid->gas, band, &chemistry);
    }
}

static struct bed_conditions conditions_of(const struct fluid *fluid, const float *values)
{
    const struct recipe *recipe = fluid->recipe;
    bool lettered = fluid->lettering.present;

    return (struct bed_conditions){
        .lit = fluid->lit,
        .fuel = values[PARAM_FUEL] * (1 + 0.9f * fluid->flare) *
                (lettered ? recipe->letters.letter_fuel : 1),
        .warming = values[PARAM_WARMING],
        .oxygen = values[PARAM_OXYGEN],
        .smoke = values[PARAM_SMOKE],
        .lull = lettered ? recipe->letters.letter_lull : recipe->bed.lull,
    };
}

void fluid_step(void *fire, const struct fire_controls *controls)
{
    struct fluid *fluid = fire;
    const float *values = controls->values;
    float dt = values[PARAM_DT];
    bool high = controls->quality == QUALITY_HIGH;

    follow_controls(fluid, controls);
    gas_set_spacing(&fluid->gas, high ? 1 : 2);
    if (fluid->match_struck)
        fluid_hold_match(fluid);

    /* At low quality these two take turns. */
    if (high || fluid->steps % 2)
        move_air(fluid, controls, high ? dt : 2 * dt);
    if (high || fluid->steps % 2 == 0)
        trace_back(fluid, values);

    struct bed_conditions conditions = conditions_of(fluid, values);

    flicker(fluid);
    carry_and_burn(fluid, values, &conditions);
    KERNELS(bed)->shine(&fluid->bed, fluid->gas.burning, dt * fluid->recipe->bed.blaze);
    do_chore(fluid, &conditions, dt);
    sparks_step(&fluid->sparks, &fluid->gas, (int)(values[PARAM_EMBERS] * (1 + 3 * fluid->flare)),
                dt, &fluid->random);

    fluid->flare = clamp_float(fluid->flare - dt / FLARE_LIFE, 0, 1);
    fluid->time += (double)dt;
    fluid->steps++;
}

static void draw_picture(const struct fluid *fluid, const float *values, struct frame *frame)
{
    const struct look_recipe *look = &fluid->recipe->look;
    float breath = noise_at(fluid->seed + BREATH, 0, fluid->time / 23);
    int16_t shyness[FRAME_WIDTH] = {0};
    struct sight sight = {
        .gas = &fluid->gas,
        .bed = &fluid->bed,
        .scenery = &fluid->scenery,
        .lettering = &fluid->lettering,
        .shimmer = fluid->shimmer,
        .shyness = shyness,
        .look = look,
        .breath = 1 + look->breathing * breath,
        .light_gain = values[PARAM_LIGHT_GAIN],
        .light_offset = values[PARAM_LIGHT_OFFSET],
        .oxygen = values[PARAM_OXYGEN],
    };

    KERNELS(noise)->add_ripple(shyness, 16, look->licking, fluid->seed + LICKS, fluid->time / 70);
    KERNELS(draw)->picture(&sight, frame);
    sparks_draw(&fluid->sparks, frame);
}

void fluid_draw(void *fire, const struct fire_controls *controls, struct frame *frame)
{
    const struct fluid *fluid = fire;
    float most_oxygen = fluid_params[PARAM_OXYGEN].max;

    switch (controls->view) {
    case VIEW_HEAT:
        KERNELS(draw)->field(&fluid->gas, HEAT, 0, 0.5f, frame);
        break;
    case VIEW_OXYGEN:
        KERNELS(draw)->field(&fluid->gas, SPENT_OXYGEN,
                             controls->values[PARAM_OXYGEN] / most_oxygen, -1 / most_oxygen, frame);
        break;
    case VIEW_FUEL:
        KERNELS(draw)->field(&fluid->gas, FUEL, 0, 0.6f, frame);
        break;
    default:
        draw_picture(fluid, controls->values, frame);
    }
}
