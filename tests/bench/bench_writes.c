/* Counts the bytes that each scene writes to scan-out memory at 1080p, with two buffers. */
#include "bench.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "show/scene_list.h"
#include "vga/scaler/scaler.h"

enum { WIDTH = 1920, HEIGHT = 1080, PITCH = 4 * WIDTH, WARM_UP_FRAMES = 300, COUNTED_FRAMES = 600 };

static double bytes_per_frame(const struct fire_model *model, struct scaler *scaler,
                              struct canvas canvases[2])
{
    struct fire_setup setup = {.model = model,
                               .seed = 1,
                               .lit = true,
                               .simd = simd_best_path(),
                               .width = VGA_WIDTH,
                               .height = VGA_HEIGHT};
    struct fire_controls controls = {.values = model->defaults};
    void *fire = bench_allocate(model->state_size);
    struct picture picture = {.frame = {.width = VGA_WIDTH, .height = VGA_HEIGHT}};
    struct palette palette;
    double bytes = 0;

    model->start(fire, &setup, &controls);
    model->build_palette(model, &controls, NULL, &palette);
    dac_init(&picture.dac);
    dac_load(&picture.dac, &palette, DAC_FULL_LEVEL);

    for (int frame = 0; frame < WARM_UP_FRAMES + COUNTED_FRAMES; frame++) {
        model->step(fire, &controls);
        model->draw(fire, &controls, &picture.frame);

        struct damage damage = scaler_draw(scaler, &picture, &canvases[frame % 2]);
        if (frame >= WARM_UP_FRAMES)
            bytes += (double)damage.bytes;
    }
    free(fire);
    return bytes / COUNTED_FRAMES;
}

void run_cases(void)
{
    const size_t size = (size_t)PITCH * HEIGHT;
    struct canvas canvases[2] = {{.pixels = bench_allocate(size)},
                                 {.pixels = bench_allocate(size)}};
    struct scaler *scaler = scaler_create(&(struct scaler_setup){.format = PIXELS_XRGB8888,
                                                                 .width = WIDTH,
                                                                 .height = HEIGHT,
                                                                 .pitch = PITCH,
                                                                 .simd = simd_best_path()});

    if (!scaler)
        errx(EXIT_FAILURE, "out of memory");
    printf("\nscene\tbytes written a frame at 1080p\tshare of the buffer\n");
    for (const struct scene *scene = scenes; scene < scenes + SCENE_COUNT; scene++) {
        double bytes = bytes_per_frame(scene->model, scaler, canvases);

        printf("%s\t%.0f\t%.1f%%\n", scene->name, bytes, 100 * bytes / (double)size);
    }
    scaler_destroy(scaler);
    free(canvases[0].pixels);
    free(canvases[1].pixels);
}
