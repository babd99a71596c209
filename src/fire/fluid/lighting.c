/* Lets the fire light its scenery. */
#include "fire/fluid/step.h"

/*
 * A step lights one in `rows` of the frame's rows, and works out one in `edges` of the light map's
 * edges. Interlacing them leaves no seam between old and new.
 */
static const struct interlace {
    int rows, edges;
} INTERLACES[] = {[QUALITY_HIGH] = {5, 2}, [QUALITY_LOW] = {9, 4}};

static const float LIGHT_LAG = 0.13f; /* The light makes up this share of its lag in a tick. */
static const float SHIMMER_CHURN_PER_TICK = 0.011f;

static void cast_light(struct fluid *fluid, const struct step *step, int edge_stride)
{
    const struct stage *stage = &fluid->scenery.stage;
    const float *values = step->values.of;

    struct light_sources sources = {
        .recipe = &fluid->recipe->light,
        .burn_rate = fluid->means.burn_rate,
        .brightness = fluid_breath(fluid) * values[PARAM_LIGHT_GAIN] /
                      (step->dt * fluid_usual_burn_rate(fluid)),
        .lag = min_float(step->dt * LIGHT_LAG, 1),
        .embers = fluid->bed.embers,
        .first_edge = (int)(fluid->steps % (unsigned)edge_stride),
        .edge_stride = edge_stride,
        .coals = frame_point(stage, (struct point){stage->layout->base.x, stage->layout->base.y}),
        .surround_gain = values[PARAM_SURROUND],
        .glow_gain = values[PARAM_GLOW],
        .cover = (const uint8_t(*)[GRID_WIDTH_MAX])fluid->backdrop.cover,
    };

    KERNELS(fluid, light)->cast(&fluid->grid, &fluid->light, &sources);
}

static void light_row(struct fluid *fluid, int y, const struct backdrop_light *light)
{
    const struct sprite_kernels *sprites = KERNELS(fluid, sprite);
    struct sprite_row row;
    const struct sprite_row *fuel =
        sprites->compose_row(&fluid->grid, &fluid->scenery.sprites, y, &row) ? &row : NULL;

    KERNELS(fluid, backdrop)
        ->light_row(&fluid->grid, &fluid->backdrop, y, &fluid->scenery.surround[y], fuel, light);
    if (y % GAS_ROW_HEIGHT == 0)
        sprites->copy_vents(&fluid->grid, fuel, y / GAS_ROW_HEIGHT, fluid->vents);
}

void fluid_light(struct fluid *fluid, const struct step *step, struct rect moved)
{
    const struct backdrop_light light = {
        .map = &fluid->light,
        .shimmer = fluid_noise(fluid, PATTERN_SHIMMER, SHIMMER_CHURN_PER_TICK, 0),
        .shimmer_rms = fluid->scenery.stage.has_stencil
                           ? 0.08f
                           : lerp(0.24f, 0.16f, min_float(fluid->bed.intensity, 1)),
        .surround_gain = step->values.of[PARAM_SURROUND],
    };

    const struct interlace interlace = INTERLACES[step->quality];

    /* The turn moves on by two rows, so that neighbours are never lit one right after the other. */
    int turn = (int)(2 * fluid->steps % (unsigned)interlace.rows);

    cast_light(fluid, step, moved.height == fluid->grid.height ? 1 : interlace.edges);
    for (int y = 0; y < fluid->grid.height; y++)
        if (y % interlace.rows == turn || (y >= moved.y && y < moved.y + moved.height))
            light_row(fluid, y, &light);
}
