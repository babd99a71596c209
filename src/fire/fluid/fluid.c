/* Sets the scene, and takes the stages of a step in order. */
#include "fire/fluid/fluid.h"

#include <string.h>

#include "fire/fluid/combustion.h"
#include "fire/fluid/flow.h"

enum { LETTERS_BOTTOM = 168 };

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
        for (int i = 0; i < cell(0, LETTERS_BOTTOM / CELL); i++)
            fluid->scenery.drag[i] = fluid->recipe->letters.drag;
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

void fluid_step(void *fire, const struct fire_controls *controls)
{
    struct fluid *fluid = fire;
    const float *values = controls->values;
    float dt = values[PARAM_DT];
    int sparks = (int)(values[PARAM_EMBERS] * (1 + 3 * fluid->flare));
    bool high = controls->quality == QUALITY_HIGH;

    follow_controls(fluid, controls);
    gas_set_spacing(&fluid->gas, high ? 1 : 2);
    if (fluid->match_struck)
        fluid_hold_match(fluid);

    /* At low quality these two take turns. */
    if (high || fluid->steps % 2 == 1)
        fluid_move_air(fluid, controls, high ? dt : 2 * dt);
    if (high || fluid->steps % 2 == 0)
        fluid_trace_back(fluid, values);

    fluid_burn(fluid, values);
    sparks_step(&fluid->sparks, &fluid->gas, sparks, dt, &fluid->random);
    fluid->flare = positive_part(fluid->flare - dt / FLARE_LIFE);
    fluid->time += (double)dt;
    fluid->steps++;
}

void fluid_report(const void *fire, struct fire_activity *activity)
{
    const struct fluid *fluid = fire;

    *activity = (struct fire_activity){0};
    if (fluid->lit)
        *activity = (struct fire_activity){.burn_rate = 1, .embers = 0.7f, .flare = fluid->flare};
}
