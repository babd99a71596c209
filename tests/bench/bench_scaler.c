/* DAC lookup and upscaling at their worst: every pixel differs from the frame before. */
#include "bench.h"

#include <err.h>
#include <pixman.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "vga/scaler/scaler.h"

/* All jobs of one size show the same two pictures by turns, in the same buffer. */
struct stage {
    int width, height;
    uint32_t *buffer;
    size_t size;
    struct picture pictures[2];
    int turn;
};

struct ours {
    struct stage *stage;
    struct scaler *scaler;
    struct canvas canvas;
    int turn;
};

struct with_pixman {
    struct stage *stage;
    uint32_t looked_up[FRAME_HEIGHT][FRAME_WIDTH];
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
    pictures[1].dac = pictures[0].dac;

    for (int y = 0; y < FRAME_HEIGHT; y++) {
        for (int x = 0; x < FRAME_WIDTH; x++) {
            pictures[0].frame.pixels[y][x] = (uint8_t)random_next(&random);
            pictures[1].frame.pixels[y][x] = pictures[0].frame.pixels[y][x] ^ 0x80;
        }
    }
}

static void run_ours(void *state)
{
    struct ours *ours = state;
    const struct picture *picture = &ours->stage->pictures[ours->turn ^= 1];

    if (scaler_draw(ours->scaler, picture, &ours->canvas).bytes != ours->stage->size)
        errx(EXIT_FAILURE, "the scaler did not write every pixel");
}

static struct ours *create_ours(struct stage *stage, int rotation)
{
    struct ours *ours = bench_allocate(sizeof *ours);

    ours->stage = stage;
    ours->canvas.pixels = stage->buffer;
    ours->scaler = scaler_create(&(struct scaler_setup){
        .width = stage->width,
        .height = stage->height,
        .pitch = stage->width * sizeof *stage->buffer,
        .rotation = rotation,
        .simd = simd_best_path(),
    });
    if (!ours->scaler)
        errx(EXIT_FAILURE, "out of memory");
    return ours;
}

static void destroy_ours(struct ours *ours)
{
    scaler_destroy(ours->scaler);
    free(ours);
}

static void run_pixman(void *state)
{
    struct with_pixman *pixman = state;
    struct stage *stage = pixman->stage;
    const struct picture *picture = &stage->pictures[stage->turn ^= 1];
    uint32_t colours[PALETTE_SIZE];

    dac_resolve(&picture->dac, colours);
    for (int y = 0; y < FRAME_HEIGHT; y++)
        for (int x = 0; x < FRAME_WIDTH; x++)
            pixman->looked_up[y][x] = colours[picture->frame.pixels[y][x]];
    pixman_image_composite32(PIXMAN_OP_SRC, pixman->source, NULL, pixman->target, 0, 0, 0, 0, 0, 0,
                             stage->width, stage->height);
}

static struct with_pixman *create_pixman(struct stage *stage)
{
    struct with_pixman *pixman = bench_allocate(sizeof *pixman);
    pixman_transform_t shrink;

    pixman->stage = stage;
    pixman->source = pixman_image_create_bits(PIXMAN_x8r8g8b8, FRAME_WIDTH, FRAME_HEIGHT,
                                              pixman->looked_up[0], sizeof pixman->looked_up[0]);
    pixman->target = pixman_image_create_bits(PIXMAN_x8r8g8b8, stage->width, stage->height,
                                              stage->buffer, stage->width * 4);
    /* Rounded down, the samples stay inside the source, and pixman takes its fastest path. */
    pixman_transform_init_scale(&shrink, pixman_int_to_fixed(FRAME_WIDTH) / stage->width,
                                pixman_int_to_fixed(FRAME_HEIGHT) / stage->height);
    pixman_image_set_transform(pixman->source, &shrink);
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
    struct stage *stage = state;

    memset(stage->buffer, 1 + (stage->turn ^= 1), stage->size);
}

static void compare_at(int width, int height)
{
    struct stage *stage = bench_allocate(sizeof *stage);
    char name[32], rotated_name[48];

    stage->width = width;
    stage->height = height;
    stage->size = sizeof *stage->buffer * width * height;
    stage->buffer = bench_allocate(stage->size);
    make_pictures(stage->pictures);
    snprintf(name, sizeof name, "upscale %dx%d", width, height);
    snprintf(rotated_name, sizeof rotated_name, "%s rotated", name);

    struct ours *upright = create_ours(stage, 0), *rotated = create_ours(stage, 90);
    struct with_pixman *pixman = create_pixman(stage);
    struct job upscale = {name, run_ours, upright};

    bench_compare(upscale, (struct job){"lookup and pixman", run_pixman, pixman});
    bench_compare(upscale, (struct job){"memset", run_memset, stage});
    bench_compare((struct job){rotated_name, run_ours, rotated}, upscale);

    destroy_pixman(pixman);
    destroy_ours(rotated);
    destroy_ours(upright);
    free(stage->buffer);
    free(stage);
}

void run_cases(void)
{
    compare_at(1920, 1080);
    compare_at(3840, 2160);
}
