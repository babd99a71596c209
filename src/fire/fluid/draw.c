/* Draws the picture, or one of the fields behind it. */
#include "fire/fluid/draw.h"

#include "fire/fluid/render/field_view.h"
#include "fire/fluid/render/spark_streaks.h"
#include "fire/fluid/state.h"

static const float SHUTTER = 1.3f; /* in steps */

static void draw_picture(const struct fluid *fluid, const float *values, struct frame *frame)
{
    const struct stage *stage = &fluid->scenery.stage;
    const struct ellipse *heart = &stage->layout->heart;
    struct sight sight = {
        .sheets = fluid->sheets,
        .backdrop = &fluid->backdrop,

        .light = &fluid->light,
        .optics = &fluid->recipe->optics,
        .root =
            (float)stage->height - (stage->has_stencil ? 0 : heart->y - 0.4f * heart->half_height),
        .height = stage->has_stencil
                      ? (float)stage->height
                      : stage->layout->flame_height * (0.4f + 0.6f * values[PARAM_SIZE]),
        .light_gain = fluid_breath(fluid) * values[PARAM_LIGHT_GAIN],
        .light_offset = values[PARAM_LIGHT_OFFSET],
        .oxygen = values[PARAM_OXYGEN],
    };

    KERNELS(fluid, flame)->draw(&fluid->grid, &sight, frame);
    sparks_draw(&fluid->grid, &fluid->sparks, SHUTTER * fluid->recipe->pace * values[PARAM_SPEED],
                frame);
}

void fluid_draw(void *fire, const struct fire_controls *controls, struct frame *frame)
{
    const struct fluid *fluid = fire;
    struct fluid_values values = fluid_values_of(fluid->model, controls);
    float most_oxygen = fluid_params[PARAM_OXYGEN].max;

    switch (controls->view) {
    case VIEW_HEAT:
        field_view_draw(&fluid->grid, fluid->sheets, HEAT, 0, 0.5f, frame);
        break;
    case VIEW_OXYGEN:
        field_view_draw(&fluid->grid, fluid->sheets, SPENT_OXYGEN,
                        values.of[PARAM_OXYGEN] / most_oxygen, -1 / most_oxygen, frame);
        break;
    case VIEW_FUEL:
        field_view_draw(&fluid->grid, fluid->sheets, FUEL, 0, 0.6f, frame);
        break;
    default:
        draw_picture(fluid, values.of, frame);
    }
}

void fluid_build_palette(const struct fire_model *model, const struct fire_controls *controls,
                         const struct palette *ramp, struct palette *palette)
{
    const struct recipe *recipe = model->recipe;

    if (controls->view == VIEW_PICTURE)
        palette_layout_fill(palette, recipe->colours,
                            fluid_values_of(model, controls).of[PARAM_EXPOSURE], ramp);
    else
        field_view_palette(palette, controls->view);
}
