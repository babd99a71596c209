/* DAC lookup and upscaling at their worst: every pixel differs from the frame before. */
#include "bench.h"

#include <err.h>
#include <pixman.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "vga/scaler/scaler.h"

/* All jobs of one size alternate between the same two pictures, in the same buffer. */
struct workload {
    int width, height;
    uint32_t *buffer;
    size_t size;
    struct picture pictures[2];
    int current_picture;
};

struct with_scaler {
    struct workload *workload;
    struct scaler *scaler;
    struct canvas canvas;
    int current_picture;
};

struct with_pixman {
    struct workload *workload;
    uint32_t looked_up[VGA_HEIGHT][VGA_WIDTH];
    pixman_image_t *source, *target;
};

static void make_pictures(struct picture pictures[2])
{
    struct random random = {1};
    struct palette palette;

    for (int entry = 0; entry < PALETTE_SIZE; entry++)
        palette.colours[entry] = (struct colour){entry / 4, entry % 64, entry / 8};
    dac_init(&pictures[0].dac);
    dac_load(&pictures[0].dac, &palette, DAC_FULL_LEVEL);
    pictures[0].frame.width = VGA_WIDTH;
    pictures[0].frame.height = VGA_HEIGHT;
    pictures[1] = pictures[0];

    for (int y = 0; y < VGA_HEIGHT; y++) {
        for (int x = 0; x < VGA_WIDTH; x++) {
            pictures[0].frame.pixels[y][x] = (uint8_t)random_next(&random);
            pictures[1].frame.pixels[y][x] = pictures[0].frame.pixels[y][x] ^ 0x80;
        }
    }
}

static void run_scaler(void *state)
{
    struct with_scaler *subject = state;
    const struct picture *picture = &subject->workload->pictures[subject->current_picture ^= 1];

    if (scaler_draw(subject->scaler, picture, &subject->canvas).bytes != subject->workload->size)
        errx(EXIT_FAILURE, "the scaler did not write every pixel");
}

static struct with_scaler *create_with_scaler(struct workload *workload, int rotation)
{
    struct with_scaler *subject = bench_allocate(sizeof *subject);

    subject->workload = workload;
    subject->canvas.pixels = workload->buffer;
    subject->scaler = scaler_create(&(struct scaler_setup){
        .format = PIXELS_XRGB8888,
        .width = workload->width,
        .height = workload->height,
        .pitch = workload->width * sizeof *workload->buffer,
        .rotation = rotation,
        .simd = simd_best_path(),
    });
    if (!subject->scaler)
        errx(EXIT_FAILURE, "out of memory");
    return subject;
}

static void destroy_with_scaler(struct with_scaler *subject)
{
    scaler_destroy(subject->scaler);
    free(subject);
}

static void run_pixman(void *state)
{
    struct with_pixman *pixman = state;
    struct workload *workload = pixman->workload;
    const struct picture *picture = &workload->pictures[workload->current_picture ^= 1];
    uint32_t colours[PALETTE_SIZE];

    dac_resolve(&picture->dac, colours);
    for (int y = 0; y < VGA_HEIGHT; y++)
        for (int x = 0; x < VGA_WIDTH; x++)
            pixman->looked_up[y][x] = colours[picture->frame.pixels[y][x]];
    pixman_image_composite32(PIXMAN_OP_SRC, pixman->source, NULL, pixman->target, 0, 0, 0, 0, 0, 0,
                             workload->width, workload->height);
}

static struct with_pixman *create_pixman(struct workload *workload)
{
    struct with_pixman *pixman = bench_allocate(sizeof *pixman);
    pixman_transform_t target_to_source;

    pixman->workload = workload;
    pixman->source = pixman_image_create_bits(PIXMAN_x8r8g8b8, VGA_WIDTH, VGA_HEIGHT,
                                              pixman->looked_up[0], sizeof pixman->looked_up[0]);
    pixman->target = pixman_image_create_bits(PIXMAN_x8r8g8b8, workload->width, workload->height,
                                              workload->buffer, workload->width * 4);
    /* Rounded down, the samples stay inside the source, and pixman takes its fastest path. */
    pixman_transform_init_scale(&target_to_source, pixman_int_to_fixed(VGA_WIDTH) / workload->width,
                                pixman_int_to_fixed(VGA_HEIGHT) / workload->height);
    pixman_image_set_transform(pixman->source, &target_to_source);
    pixman_image_set_filter(pixman->source, PIXMAN_FILTER_NEAREST, NULL, 0);
    return pixman;
}

static void destroy_pixman(struct with_pixman *pixman)
{
    pixman_image_unref(pixman->source);
    pixman_image_unref(pixman->target);
    free(pixman);
}

static void run_memset(void *state)
{
    struct workload *workload = state;

    memset(workload->buffer, 1 + (workload->current_picture ^= 1), workload->size);
}

static void compare_at(int width, int height)
{
    struct workload *workload = bench_allocate(sizeof *workload);
    char name[32], rotated_name[48];

    workload->width = width;
    workload->height = height;
    workload->size = sizeof *workload->buffer * width * height;
    workload->buffer = bench_allocate(workload->size);
    make_pictures(workload->pictures);
    snprintf(name, sizeof name, "upscale %dx%d", width, height);
    snprintf(rotated_name, sizeof rotated_name, "%s rotated", name);

    struct with_scaler *upright = create_with_scaler(workload, 0),
                       *rotated = create_with_scaler(workload, 90);
    struct with_pixman *pixman = create_pixman(workload);
    struct job upscale = {name, run_scaler, upright};

    bench_compare(upscale, (struct job){"lookup and pixman", run_pixman, pixman});
    bench_compare(upscale, (struct job){"memset", run_memset, workload});
    bench_compare((struct job){rotated_name, run_scaler, rotated}, upscale);

    destroy_pixman(pixman);
    destroy_with_scaler(rotated);
    destroy_with_scaler(upright);
    free(workload->buffer);
    free(workload);
}

void run_cases(void)
{
    compare_at(1920, 1080);
    compare_at(3840, 2160);
}
