/* A fluid fire with its controls, and instruments to measure it. The soak test uses it too. */
#pragma once

#include <math.h>
#include <string.h>

#include "fire/fluid/fluid.h"
#include "fire/fluid/render/palette_layout.h"

static const struct fire_model *const fluid_models[] = {&hearth_model, &bonfire_model,
                                                        &candle_model};

/* May be copied by assignment. */
struct rig {
    _Alignas(FIRE_ALIGNMENT) struct fluid fluid;
    const struct fire_model *model;
    float values[FLUID_PARAMS];
    enum fire_quality quality;
    enum fire_view view;
    const struct stencil *stencil;
    struct frame frame;
};

static inline struct fire_controls rig_controls(const struct rig *rig)
{
    return (struct fire_controls){rig->values, rig->quality, rig->view, rig->stencil, 0};
}

static inline void rig_reset(struct rig *rig)
{
    memcpy(rig->values, rig->model->defaults, sizeof rig->values);
}

/* Keeps the rig's quality, view and stencil. */
static inline void rig_start_with(struct rig *rig, struct fire_setup setup)
{
    struct fire_controls controls = rig_controls(rig);

    rig->model = setup.model;
    rig_reset(rig);
    rig->model->start(&rig->fluid, &setup, &controls);
}

static inline void rig_start(struct rig *rig, const struct fire_model *model, bool lit)
{
    rig_start_with(rig,
                   (struct fire_setup){model, 1, lit, simd_best_path(), VGA_WIDTH, VGA_HEIGHT});
}

static inline void rig_run(struct rig *rig, int steps)
{
    struct fire_controls controls = rig_controls(rig);

    while (steps-- > 0)
        rig->model->step(&rig->fluid, &controls);
}

static inline const struct frame *rig_draw(struct rig *rig)
{
    struct fire_controls controls = rig_controls(rig);

    rig->model->draw(&rig->fluid, &controls, &rig->frame);
    return &rig->frame;
}

/* How much of a species there is, where its centre is, and how far it spreads to the sides. */
struct blob {
    double total, x, y, width;
};

static inline struct blob blob_of(const struct gas *gas, enum species species)
{
    int64_t total = 0, x_sum = 0, y_sum = 0, x_squares = 0;

    for (int y = gas->spacing - 1; y < FRAME_HEIGHT; y += gas->spacing) {
        for (int x = 0; x < FRAME_WIDTH; x++) {
            int64_t value = gas->rows[y].of[species][GAS_MARGIN + x];

            total += value;
            x_sum += value * x;
            y_sum += value * y;
            x_squares += value * x * x;
        }
    }
    if (!total)
        return (struct blob){0};

    double x = (double)x_sum / (double)total;

    return (struct blob){(double)total * gas->spacing / Q13_ONE, x, (double)y_sum / (double)total,
                         sqrt((double)x_squares / (double)total - x * x)};
}

static inline double rig_total(const struct rig *rig, enum species species)
{
    return blob_of(&rig->fluid.gas, species).total;
}

/* 1 is a full fire. */
static inline double rig_blaze(const struct rig *rig)
{
    return (double)rig->fluid.bed.blaze;
}

/* Without fmax, whose reduction over a loop crashes GCC 12 for arm64. */
static inline double worse(double worst, double error)
{
    return fabs(error) <= worst ? worst : fabs(error);
}

static inline bool all_within(const float *values, size_t count, float limit)
{
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(values[i]) <= limit))
            return false;
    return true;
}

static inline bool gas_is_sound(const struct gas *gas)
{
    for (int y = gas->spacing - 1; y < FRAME_HEIGHT; y += gas->spacing) {
        for (int s = 0; s < SPECIES; s++) {
            for (int x = 0; x < FRAME_WIDTH; x++) {
                int value = gas->rows[y].of[s][GAS_MARGIN + x];
                bool listed = gas->tiles[y / CELL] & tile_bit(x / TILE_WIDTH);

                if (value < 0 || value > (listed ? GAS_MAX : 0))
                    return false;
            }
        }
    }
    return true;
}

/* Whether every field is finite and within its range, with no gas in a tile that is skipped. */
static inline bool rig_is_sound(const struct rig *rig)
{
    const struct fluid *fluid = &rig->fluid;

    return all_within(fluid->air.u, CELLS, 1000) && all_within(fluid->air.v, CELLS, 1000) &&
           all_within(fluid->air.levels[0].pressure, CELLS, 1e5f) &&
           all_within(fluid->bed.caught, CELLS, 1) && all_within(fluid->bed.embers, CELLS, 2) &&
           all_within(fluid->bed.firelight, CORNERS, 2) && gas_is_sound(&fluid->gas);
}

/* One thing that a restless viewer might do. Parameters often go to the ends of their range. */
static inline void rig_meddle(struct rig *rig, struct random *random)
{
    int deed = random_between(random, 0, 39), which = random_between(random, 0, FLUID_PARAMS - 1);
    const struct param *param = &fluid_params[which];
    float x = random_unit(random), y = random_unit(random);

    if (deed == 0)
        rig->quality = rig->quality == QUALITY_HIGH ? QUALITY_LOW : QUALITY_HIGH;
    else if (deed == 1)
        rig->view = (rig->view + 1) % VIEW_COUNT;
    else if (deed == 2)
        rig->model->ignite(&rig->fluid);
    else if (deed < 6)
        rig->model->touch(&rig->fluid, (struct fire_touch){FRAME_WIDTH * x, FRAME_HEIGHT * y,
                                                           600 * y - 300, 400 * x - 200});
    else
        rig->values[which] =
            clamp_float(lerp(param->min, param->max, 2 * x - 0.5f), param->min, param->max);
}
