/* Draws the picture, or one of the fields behind it. */
#include "fire/fluid/draw.h"

#include "fire/fluid/render/palette_layout.h"
#include "fire/fluid/render/spark_streaks.h"
#include "fire/fluid/state.h"

static void draw_picture(const struct fluid *fluid, const float *values, struct frame *frame)
{
    const struct look_recipe *look = &fluid->recipe->look;
    float breath = noise_in_time(fluid->seed + PATTERN_BREATH, fluid->time / 23);
    int16_t occlusion_noise[FRAME_WIDTH] = {0};
    struct sight sight = {
        .gas = &fluid->gas,
        .bed = &fluid->bed,
        .scenery = &fluid->scenery,
        .lettering = &fluid->lettering,
        .shimmer = fluid->shimmer,
        .occlusion_noise = occlusion_noise,
        .look = look,
        .breath = 1 + look->breathing * breath,
        .light_gain = values[PARAM_LIGHT_GAIN],
        .light_offset = values[PARAM_LIGHT_OFFSET],
        .oxygen = values[PARAM_OXYGEN],
    };

    KERNELS(fluid, noise)
        ->add_ripple(occlusion_noise, 16, look->occlusion_variation, fluid->seed + PATTERN_LICKS,
                     fluid->time / 70);
    KERNELS(fluid, draw)->picture(&sight, frame);
    sparks_draw(&fluid->sparks, frame);
}

void fluid_draw(void *fire, const struct fire_controls *controls, struct frame *frame)
{
    const struct fluid *fluid = fire;
    float most_oxygen = fluid_params[PARAM_OXYGEN].max;

    switch (controls->view) {
    case VIEW_HEAT:
        KERNELS(fluid, draw)->field(&fluid->gas, HEAT, 0, 0.5f, frame);
        break;
    case VIEW_OXYGEN:
        KERNELS(fluid, draw)
            ->field(&fluid->gas, SPENT_OXYGEN, controls->values[PARAM_OXYGEN] / most_oxygen,
                    -1 / most_oxygen, frame);
        break;
    case VIEW_FUEL:
        KERNELS(fluid, draw)->field(&fluid->gas, FUEL, 0, 0.6f, frame);
        break;
    default:
        draw_picture(fluid, controls->values, frame);
    }
}

void fluid_build_palette(const struct fire_model *model, const struct fire_controls *controls,
                         const struct palette *ramp, struct palette *palette)
{
    (void)model;
    palette_layout_fill(palette, controls->view, controls->values[PARAM_EXPOSURE], ramp);
}
