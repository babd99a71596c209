/*
 * The program whose instructions are counted. Tracing is slow, so one untraced run lets the fire
 * grow and saves it, and traced runs continue from there.
 *
 * usage: run_frames SCENE high|low FRAMES new|resume FILE
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "show/scene_list.h"

/* Static, so that the pointers inside a saved fire are valid in the next run. */
static _Alignas(FIRE_ALIGNMENT) uint8_t fire[8 << 20];
static struct frame frame = {.width = VGA_WIDTH, .height = VGA_HEIGHT};

static const struct fire_model *find_model(const char *name)
{
    for (const struct scene *scene = scenes; scene < scenes + SCENE_COUNT; scene++)
        if (strcmp(name, scene->name) == 0)
            return scene->model;
    errx(EXIT_FAILURE, "no scene is called %s", name);
}

int main(int argc, char **argv)
{
    if (argc != 6)
        errx(EXIT_FAILURE, "usage: run_frames SCENE high|low FRAMES new|resume FILE");

    const struct fire_model *model = find_model(argv[1]);
    struct fire_setup setup = {.model = model,
                               .seed = 1,
                               .lit = true,
                               .simd = simd_best_path(),
                               .width = VGA_WIDTH,
                               .height = VGA_HEIGHT};
    struct fire_controls controls = {
        .values = model->defaults,
        .quality = strcmp(argv[2], "low") == 0 ? QUALITY_LOW : QUALITY_HIGH,
    };
    bool is_new = strcmp(argv[4], "new") == 0;
    FILE *file = fopen(argv[5], is_new ? "wb" : "rb");

    if (model->state_size > sizeof fire)
        errx(EXIT_FAILURE, "the fire no longer fits its memory block");
    if (!file || (!is_new && fread(fire, model->state_size, 1, file) != 1))
        err(EXIT_FAILURE, "%s", argv[5]);
    if (is_new)
        model->start(fire, &setup, &controls);

    for (long frames = strtol(argv[3], NULL, 10); frames > 0; frames--) {
        model->step(fire, &controls);
        model->draw(fire, &controls, &frame);
    }

    if ((is_new && fwrite(fire, model->state_size, 1, file) != 1) || fclose(file) != 0)
        err(EXIT_FAILURE, "%s", argv[5]);
    return EXIT_SUCCESS;
}
